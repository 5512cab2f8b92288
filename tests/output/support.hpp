// A folder to run the program in, and readers for what it writes there.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "runtime/render/image.hpp"

namespace gridrule::testing {

struct Outcome {
  int status = 0;  // The exit status, or minus the signal that ended it.
  std::string output;
  std::string errors;
};

class Folder {
 public:
  Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  [[nodiscard]] std::filesystem::path operator/(const std::string& name) const { return root_ / "files" / name; }
  void write(const std::string& name, const std::string& text) const;
  [[nodiscard]] std::string read(const std::string& name) const;
  [[nodiscard]] std::vector<std::string> lines(const std::string& name) const;
  // Sorted, with spaces between.
  [[nodiscard]] std::string names() const;

  // `gridrule run` with these words. `prepare` runs in its process first.
  [[nodiscard]] pid_t start(const std::string& words, const std::function<void()>& prepare = {}) const;
  [[nodiscard]] Outcome wait(pid_t process) const;
  [[nodiscard]] Outcome run(const std::string& words, const std::function<void()>& prepare = {}) const {
    return wait(start(words, prepare));
  }
  // Until the unfinished form of that file holds something. False if that never happens.
  [[nodiscard]] bool sees_part_of(const std::string& name) const;

 private:
  std::filesystem::path root_;
};

// Waits for it. False if it never comes true.
bool sees(const std::function<bool()>& condition);

// These throw if the file is not whole.
picture::Image read_png(const std::filesystem::path& path);
struct Animation {
  std::vector<picture::Image> frames;  // As a viewer shows them.
  int hundredths = 0;                  // In all.
};
Animation read_gif(const std::filesystem::path& path);

}  // namespace gridrule::testing
