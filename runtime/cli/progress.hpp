// How far a long run has come, on a terminal's standard error.
#pragma once

#include <cstdint>

#include "runtime/support/deadline.hpp"

namespace gridrule::cli {

class Progress {
 public:
  explicit Progress(std::int64_t total, const char* unit = "step", std::int64_t done_before = 0);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  // Shows nothing in the first second.
  void update(std::int64_t done);
  void clear();

 private:
  std::int64_t total_;
  const char* unit_;
  std::int64_t done_before_;
  bool on_terminal_;
  Clock::time_point began_ = Clock::now();
  double next_update_ = 1;
  bool showing_ = false;
};

}  // namespace gridrule::cli
