#include "runtime/cli/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cmath>
#include <string>
#include <utility>

#include "runtime/cli/console.hpp"

namespace gridrule::cli {
namespace {

constexpr double seconds_between_updates = 0.2;

std::string duration_text(double seconds) {
  if (seconds < 100) return fmt::format("{:.0f} s", std::ceil(seconds));
  if (seconds < 6000) return fmt::format("{:.0f} min", seconds / 60);
  return seconds < 180'000 ? fmt::format("{:.1f} h", seconds / 3600) : fmt::format("{:.0f} days", seconds / 86'400);
}

}  // namespace

Progress::Progress(std::int64_t total) : total_(total), on_terminal_(isatty(STDERR_FILENO) != 0) {}

void Progress::update(std::int64_t done) {
  if (!on_terminal_ || done == 0) return;
  const double seconds = stopwatch_.seconds();
  if (seconds < next_update_) return;
  next_update_ = seconds + seconds_between_updates;
  const double share = static_cast<double>(done) / static_cast<double>(total_);
  note(fmt::format("\rstep {} of {} ({:.0f}%), {} left\x1b[K", done, total_, std::floor(share * 100),
                   duration_text(seconds / share - seconds)));
  showing_ = true;
}

void Progress::clear() {
  if (std::exchange(showing_, false)) note("\r\x1b[K");
}

}  // namespace gridrule::cli
