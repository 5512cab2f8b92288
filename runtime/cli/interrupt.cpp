#include "runtime/cli/interrupt.hpp"

#include <atomic>
#include <csignal>
#include <cstdint>
#include <ctime>

namespace gridrule::cli {
namespace {

// Wrappers such as `timeout` pass one signal on twice, which must not count as a second Ctrl-C.
constexpr std::int64_t echo_milliseconds = 250;

std::atomic<std::int64_t> first_request = 0;  // In milliseconds.

void note_signal(int signal) {
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  const std::int64_t now = time.tv_sec * 1000 + time.tv_nsec / 1'000'000;
  std::int64_t first = 0;
  if (first_request.compare_exchange_strong(first, now) || signal != SIGINT || now - first < echo_milliseconds) return;
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

void catch_interrupts() {
  std::signal(SIGINT, note_signal);
  std::signal(SIGTERM, note_signal);
  // Under `nohup`, the run is meant to outlive its terminal.
  if (std::signal(SIGHUP, note_signal) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
}

bool interrupt_requested() { return first_request != 0; }

}  // namespace gridrule::cli
