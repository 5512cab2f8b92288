// The files that a run writes, each of which fails alone.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "runtime/cli/command.hpp"
#include "runtime/output/recorder.hpp"

namespace gridrule::cli {

// The steps that a run records: the first, each multiple of `every`, and the last.
struct Recording {
  std::int64_t first = 0;
  std::int64_t last = 0;
  std::optional<std::int64_t> every;
  std::optional<std::int64_t> checkpoint;  // Snapshots are rewritten at each multiple of it.
};

// After an interrupt, the measures and colours of each last record get this long.
constexpr double seconds_for_a_last_record = 0.4;

class Outputs {
 public:
  enum class When : std::uint8_t { last_step, each_record, checkpoints };

  void add(output::RecorderPtr recorder, When when) { files_.push_back({std::move(recorder), when}); }

  [[nodiscard]] bool empty() const { return files_.empty(); }
  [[nodiscard]] bool any(When when) const;
  // A measure or colour failed or was cancelled, or the reader of a pipe left: the run should end.
  [[nodiscard]] bool ends_run() const { return ends_run_; }
  [[nodiscard]] ExitStatus status() const { return status_; }

  // These report what goes wrong, and throw nothing.
  void record(Observer& observer);
  void checkpoint(Observer& observer);
  void flush();
  void finish(Observer& observer);
  // Reports each message once.
  void fail(const Diagnostic& diagnostic, ExitStatus status);

 private:
  struct File {
    output::RecorderPtr recorder;
    When when = When::last_step;
    std::optional<std::int64_t> recorded_step;
  };

  void record(File& file, Observer& observer);
  // Gives false if the file cannot be written.
  template <class Work>
  bool attempt(const Work& work);

  std::vector<File> files_;
  std::set<std::string> reported_;
  bool ends_run_ = false;
  ExitStatus status_ = success;
};

}  // namespace gridrule::cli
