// The real program, on a terminal that a test holds the other end of.
#pragma once

#include <poll.h>
#include <pty.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <utmp.h>

#include <array>
#include <csignal>
#include <string>
#include <utility>
#include <vector>

#include "dsl/source/diagnostic.hpp"
#include "runtime/support/deadline.hpp"
#include "runtime/terminal/pace.hpp"
#include "runtime/terminal/tty.hpp"

namespace gridrule::terminal {

class PseudoTerminal {
 public:
  explicit PseudoTerminal(std::vector<std::string> arguments, const char* kind = "xterm") {
    ensure(openpty(&near_, &far_, nullptr, nullptr, nullptr) == 0, "there is a pseudo-terminal to be had");
    arguments.insert(arguments.begin(), GRIDRULE_PROGRAM);
    std::vector<char*> pointers(arguments.size() + 1);
    for (std::size_t i = 0; i < arguments.size(); ++i) pointers[i] = arguments[i].data();
    child_ = fork();
    ensure(child_ >= 0, "a process can be started");
    if (child_ > 0) return;
    const rlimit no_core_file{};
    setrlimit(RLIMIT_CORE, &no_core_file);
    for (const int ignored : {SIGINT, SIGHUP, SIGTSTP}) std::signal(ignored, SIG_DFL);
    setenv("TERM", kind, 1);
    close(near_);
    login_tty(far_);
    execv(pointers[0], pointers.data());
    _exit(1);
  }
  PseudoTerminal(const PseudoTerminal&) = delete;
  PseudoTerminal& operator=(const PseudoTerminal&) = delete;
  ~PseudoTerminal() {
    if (child_ > 0) {
      signal(SIGKILL);
      ending();
    }
    close(near_);
    close(far_);
  }

  // Passes over the output up to that text.
  bool awaits(std::string_view text) {
    for (const double end = seconds_since({}) + 20; output_.find(text) == std::string::npos;) {
      if (seconds_since({}) > end) return false;
      pollfd output{near_, POLLIN, 0};
      std::array<char, 4096> bytes{};
      if (poll(&output, 1, 100) > 0)
        output_.append(bytes.data(), std::max<ssize_t>(read(near_, bytes.data(), bytes.size()), 0));
    }
    output_.erase(0, output_.find(text) + text.size());
    return true;
  }
  void type(std::string_view keys) const { ensure(write(near_, keys.data(), keys.size()) > 0, "keys can be typed"); }
  void signal(int number) const { kill(child_, number); }
  void resize(Size size) const {
    const winsize window{static_cast<unsigned short>(size.rows), static_cast<unsigned short>(size.columns), 0, 0};
    ioctl(near_, TIOCSWINSZ, &window);
  }
  [[nodiscard]] bool echoes() const {
    termios modes{};
    return tcgetattr(near_, &modes) == 0 && (modes.c_lflag & ECHO) != 0;
  }
  std::string ending() {
    int status = 0;
    waitpid(std::exchange(child_, 0), &status, 0);
    return WIFEXITED(status) ? "exit " + std::to_string(WEXITSTATUS(status))
                             : "signal " + std::to_string(WTERMSIG(status));
  }

 private:
  int near_ = -1;
  int far_ = -1;
  pid_t child_ = 0;
  std::string output_;
};

}  // namespace gridrule::terminal
