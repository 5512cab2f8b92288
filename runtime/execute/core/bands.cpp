#include "runtime/execute/core/bands.hpp"

#include <algorithm>
#include <atomic>

#include "runtime/support/deadline.hpp"
#include "runtime/support/thread_pool.hpp"

namespace gridrule {
namespace {

// On a busy machine, each step may wait milliseconds for a thread that has no core. Once threads have lost more than
// they lately gained, one works alone for many times as long as that.
constexpr double most_seconds_in_credit = 0.02;
constexpr double most_seconds_in_debt = 0.002;
constexpr double times_as_long_alone = 20;

}  // namespace

void in_bands(int bands, bool is_compiled, const std::function<void(int)>& work) {
  if (is_compiled) return in_bands(bands, work);
  for (int band = 0; band < bands; ++band) work(band);
}

void in_bands(int bands, const std::function<void(int)>& work) {
  thread_local double seconds_gained = 0;
  thread_local Deadline alone_until;
  if (bands == 1) return work(0);
  const auto start = Clock::now();
  if (start < alone_until) {
    for (int band = 0; band < bands; ++band) work(band);
    return;
  }
  std::atomic<Clock::rep> ticks_working = 0;
  support::run_in_parallel(bands, [&](int band) {
    const auto begun = Clock::now();
    work(band);
    ticks_working += (Clock::now() - begun).count();
  });
  const double seconds_working = std::chrono::duration<double>(Clock::duration(ticks_working.load())).count();
  seconds_gained = std::min(seconds_gained + seconds_working - seconds_since(start), most_seconds_in_credit);
  if (seconds_gained > -most_seconds_in_debt) return;
  alone_until = seconds_from_now(-seconds_gained * times_as_long_alone);
  seconds_gained = 0;
}

}  // namespace gridrule
