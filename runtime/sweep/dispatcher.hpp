// Hands batches of runs to workers as they come free, and puts their rows back in order.
#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <string_view>

#include "runtime/sweep/results.hpp"

namespace gridrule::sweep {

// A worker reports several times a second, with its new rows, and is told what to do. Ranks send both as plain bytes.
struct Report {
  static constexpr std::int64_t no_batch = -1;

  std::int64_t batch = no_batch;  // Its first run.
  std::int64_t runs_done = 0;     // Since the last report.
  std::int64_t runs_wanted = 0;   // None while the batch lasts.
  bool cancelled = false;         // It leaves its batch undone, which ends the sweep.
};

struct Order {
  std::int64_t first_run = 0;
  std::int64_t runs = 0;  // None: go on with the batch, or without one ask again soon.
  bool ends = false;
};

// Any number of threads may use it.
class Dispatcher {
 public:
  Dispatcher(Results& results, std::int64_t runs, std::int64_t workers);

  // Throws as Results does.
  Order exchange(const Report& report, std::string_view rows);
  // Every order from now on says to end. Rows are still taken.
  void end() { ended_ = true; }
  [[nodiscard]] bool has_ended() const { return ended_; }
  [[nodiscard]] std::int64_t runs_done() const { return runs_done_; }

 private:
  // Its rows wait for those of earlier batches.
  struct Batch {
    std::int64_t runs_left = 0;
    std::uint64_t bytes = 0;
    File spilled;  // Those before `rows`.
    std::string rows;
  };

  void take_in(const Report& report, std::string_view rows);
  void write_due_rows();
  Order next_batch(std::int64_t runs_wanted);

  Results& results_;
  std::int64_t runs_;
  std::int64_t workers_;
  std::mutex lock_;
  std::map<std::int64_t, Batch> batches_;
  std::int64_t next_run_;
  std::uint64_t bytes_waiting_ = 0;
  std::atomic<std::int64_t> runs_done_;
  bool write_failed_ = false;
  std::atomic<bool> ended_ = false;
};

}  // namespace gridrule::sweep
