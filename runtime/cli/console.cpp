#include "runtime/cli/console.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

namespace gridrule::cli {
namespace {

[[noreturn]] void refuse_output() {
  if (errno == EPIPE) throw OutputClosed();
  refuse({}, "cannot write to standard output: " + std::generic_category().message(errno));
}

bool errors_in_colour() {
  const char* no_colour = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  if (terminal != nullptr && std::string_view(terminal) == "dumb") return false;
  return isatty(STDERR_FILENO) != 0 && (no_colour == nullptr || *no_colour == '\0');
}

}  // namespace

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) refuse_output();
}

void flush_output() {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) refuse_output();
}

void note(std::string_view text) {
  // Where both go to one place, they stay in order. A failure shows at the next flush_output.
  std::fflush(stdout);
  std::fwrite(text.data(), 1, text.size(), stderr);
}

void report(const Diagnostic& diagnostic) { note(render(diagnostic, errors_in_colour())); }

void report(const std::vector<Diagnostic>& diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics) report(diagnostic);
}

}  // namespace gridrule::cli
