// The terminal itself, taken over for as long as this lives and given back on every way out.
#pragma once

#include <csignal>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/support/descriptor.hpp"
#include "runtime/terminal/canvas.hpp"

namespace gridrule::terminal {

// Lets the terminal be given back even when the thread that holds this has overflowed its stack.
class CrashStack {
 public:
  CrashStack();
  CrashStack(const CrashStack&) = delete;
  CrashStack& operator=(const CrashStack&) = delete;
  ~CrashStack() { sigaltstack(&earlier_, nullptr); }

 private:
  std::vector<char> memory_;
  stack_t earlier_{};
};

// Leaves the terminal's signals to the thread that draws, so that no frame follows the giving back.
void block_terminal_signals();

// One at a time. It draws on standard output, and reads keys from standard input or, if that is no terminal, /dev/tty.
class Tty {
 public:
  // Throws InputError if there are no keys to read.
  Tty();
  Tty(const Tty&) = delete;
  Tty& operator=(const Tty&) = delete;
  ~Tty();

  // To poll.
  [[nodiscard]] int keys() const { return keys_.number(); }
  [[nodiscard]] int signals() const { return signalled_.number(); }

  // Stops the program if Ctrl-Z asked for that. True if the screen must be drawn anew, as after a resize.
  bool attend_to_signals();
  // Nothing once the terminal has gone.
  [[nodiscard]] std::optional<std::string> read() const;
  static void write(std::string_view bytes);
  static Size size();

 private:
  support::Descriptor keys_;
  support::Bell signalled_;
  CrashStack stack_;
};

}  // namespace gridrule::terminal
