// When a long run of steps is to pause, so that its caller can show progress or end it.
#pragma once

#include <chrono>

namespace gridrule {

using Clock = std::chrono::steady_clock;
using Deadline = Clock::time_point;
constexpr Deadline no_deadline = Deadline::max();

inline double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

inline Deadline seconds_from_now(double seconds) {
  return Clock::now() + std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
}

}  // namespace gridrule
