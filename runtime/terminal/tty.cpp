#include "runtime/terminal/tty.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>

#include <array>
#include <atomic>

#include "dsl/source/diagnostic.hpp"

namespace gridrule::terminal {
namespace {

// The alternate screen, no cursor, no wrapping at the margin, and the mouse with its drags.
constexpr std::string_view take_screen = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1002h\x1b[?1006h";
// It first ends any frame that a signal cut short.
constexpr std::string_view give_screen_back = "\x1b[?2026l\x1b[0m\x1b[?1006l\x1b[?1002l\x1b[?7h\x1b[?25h\x1b[?1049l";

constexpr std::array ending_signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU, SIGALRM, SIGUSR1, SIGUSR2};
constexpr std::array crash_signals{SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};
constexpr std::array waking_signals{SIGWINCH, SIGTSTP, SIGCONT};
constexpr int interrupted_status = 130;
constexpr std::size_t crash_stack_bytes = 1 << 16;

// What signal handlers need.
struct {
  int keys = -1;
  termios usual{};
  const support::Bell* bell = nullptr;
  std::array<struct sigaction, NSIG> earlier{};
  std::atomic<bool> taken = false;
  std::atomic<bool> stop_asked = false;
} shared;

void take() {
  termios raw = shared.usual;
  raw.c_lflag &= ~(ICANON | ECHO | IEXTEN);
  raw.c_iflag &= ~(IXON | ICRNL);
  raw.c_cc[VMIN] = 1;
  raw.c_cc[VTIME] = 0;
  // In the background this waits for the foreground, and until then there is nothing to give back.
  if (tcgetpgrp(shared.keys) != getpgrp()) tcdrain(shared.keys);
  const bool was_taken = shared.taken.exchange(true);
  tcsetattr(shared.keys, TCSANOW, &raw);
  if (!was_taken) Tty::write(take_screen);
}

void give_back() {
  if (!shared.taken.exchange(false)) return;
  Tty::write(give_screen_back);
  // Reports of the mouse that were not read must not reach the shell.
  tcflush(shared.keys, TCIFLUSH);
  tcsetattr(shared.keys, TCSANOW, &shared.usual);
}

void end_by(int signal) {
  give_back();
  if (signal == SIGINT) _exit(interrupted_status);
  sigaction(signal, &shared.earlier[signal], nullptr);
  raise(signal);
}

void wake_for(int signal) {
  const int error = errno;
  if (signal == SIGTSTP) shared.stop_asked = true;
  shared.bell->ring();
  errno = error;
}

void handle(int signal, void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = SA_ONSTACK | SA_RESTART;
  sigaction(signal, &action, nullptr);
}

void catch_all(const auto& signals, void (*handler)(int)) {
  for (const int signal : signals) {
    sigaction(signal, nullptr, &shared.earlier[signal]);
    if (shared.earlier[signal].sa_handler != SIG_IGN) handle(signal, handler);
  }
}

void release_all(const auto& signals) {
  for (const int signal : signals) sigaction(signal, &shared.earlier[signal], nullptr);
}

}  // namespace

CrashStack::CrashStack() : memory_(crash_stack_bytes) {
  const stack_t stack{.ss_sp = memory_.data(), .ss_size = memory_.size()};
  sigaltstack(&stack, &earlier_);
}

void block_terminal_signals() {
  sigset_t blocked;
  sigemptyset(&blocked);
  for (const int signal : ending_signals) sigaddset(&blocked, signal);
  for (const int signal : waking_signals) sigaddset(&blocked, signal);
  pthread_sigmask(SIG_BLOCK, &blocked, nullptr);
}

Tty::Tty() : keys_(isatty(STDIN_FILENO) != 0 ? dup(STDIN_FILENO) : open("/dev/tty", O_RDWR | O_CLOEXEC)) {
  if (tcgetattr(keys(), &shared.usual) != 0)
    refuse({}, "the viewer has no terminal to read keys from", "to run without the viewer, add --steps N");
  shared.keys = keys();
  shared.bell = &signalled_;
  catch_all(ending_signals, end_by);
  catch_all(crash_signals, end_by);
  catch_all(waking_signals, wake_for);
  take();
}

Tty::~Tty() {
  give_back();
  release_all(ending_signals);
  release_all(crash_signals);
  release_all(waking_signals);
}

bool Tty::attend_to_signals() {
  if (!signalled_.has_rung()) return false;
  if (shared.stop_asked.exchange(false)) {
    give_back();
    handle(SIGTSTP, SIG_DFL);
    raise(SIGTSTP);
    handle(SIGTSTP, wake_for);
  }
  take();
  return true;
}

std::optional<std::string> Tty::read() const {
  std::array<char, 4096> bytes{};
  const ssize_t count = ::read(keys(), bytes.data(), bytes.size());
  if (count > 0) return std::string(bytes.data(), count);
  return count < 0 && (errno == EINTR || errno == EAGAIN) ? std::optional("") : std::nullopt;
}

void Tty::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(STDOUT_FILENO, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(count);
      continue;
    }
    // A terminal that has gone is noticed where keys are read.
    if (errno != EINTR && errno != EAGAIN) return;
    pollfd output{.fd = STDOUT_FILENO, .events = POLLOUT};
    poll(&output, 1, -1);
  }
}

Size Tty::size() {
  winsize window{};
  ioctl(STDOUT_FILENO, TIOCGWINSZ, &window);
  return window.ws_col > 0 && window.ws_row > 0 ? Size{window.ws_col, window.ws_row} : Size{80, 24};
}

}  // namespace gridrule::terminal
