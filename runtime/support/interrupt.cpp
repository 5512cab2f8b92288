#include "runtime/support/interrupt.hpp"

#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdint>
#include <ctime>

namespace gridrule::support {
namespace {

// Wrappers such as `timeout` pass one signal on twice, which must not count as a second Ctrl-C.
constexpr std::int64_t echo_milliseconds = 250;

std::atomic<int> exit_status = 0;
std::atomic<std::int64_t> first_request = 0;  // In milliseconds.
std::atomic<std::int64_t> milliseconds_until_cancel = 1;
std::atomic<bool> cancelled = false;
std::atomic<bool> has_timer = false;
timer_t cancel_timer{};

void start_timer() {
  const std::int64_t wait = milliseconds_until_cancel;
  const itimerspec once{.it_value = {.tv_sec = wait / 1000, .tv_nsec = wait % 1000 * 1'000'000}};
  if (has_timer) timer_settime(cancel_timer, 0, &once, nullptr);
}

void note_signal(int signal) {
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  const std::int64_t now = time.tv_sec * 1000 + time.tv_nsec / 1'000'000;
  std::int64_t first = 0;
  if (first_request.compare_exchange_strong(first, now)) return start_timer();
  if (signal != SIGINT || now - first < echo_milliseconds) return;
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void handle_unless_ignored(int signal, void (*handler)(int)) {
  if (std::signal(signal, handler) == SIG_IGN) std::signal(signal, SIG_IGN);
}

}  // namespace

void exit_on_interrupts(int status) {
  exit_status = status;
  for (const int signal : {SIGINT, SIGTERM}) handle_unless_ignored(signal, [](int) { _exit(exit_status); });
}

void catch_interrupts() {
  std::signal(SIGRTMIN, [](int) { cancelled = true; });
  sigevent expiry{};
  expiry.sigev_notify = SIGEV_SIGNAL;
  expiry.sigev_signo = SIGRTMIN;
  has_timer = timer_create(CLOCK_MONOTONIC, &expiry, &cancel_timer) == 0;
  std::signal(SIGINT, note_signal);
  std::signal(SIGTERM, note_signal);
  handle_unless_ignored(SIGHUP, note_signal);  // Under `nohup`, the run is meant to outlive its terminal.
}

bool interrupt_requested() { return first_request != 0; }

std::atomic<bool>& cancel_flag() { return cancelled; }

void cancel_after(double seconds) {
  milliseconds_until_cancel = static_cast<std::int64_t>(std::clamp(seconds * 1000, 1.0, 1e12));
  if (!interrupt_requested()) return;
  start_timer();
  cancelled = false;
}

}  // namespace gridrule::support
