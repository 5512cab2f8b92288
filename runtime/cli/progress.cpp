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

Progress::Progress(std::int64_t total, const char* unit, std::int64_t done_before)
    : total_(total), unit_(unit), done_before_(done_before), on_terminal_(isatty(STDERR_FILENO) != 0) {}

void Progress::update(std::int64_t done) {
  if (!on_terminal_ || done == done_before_) return;
  const double seconds = seconds_since(began_);
  if (seconds < next_update_) return;
  next_update_ = seconds + seconds_between_updates;
  const double share = static_cast<double>(done) / static_cast<double>(total_);
  const double seconds_left = seconds * static_cast<double>(total_ - done) / static_cast<double>(done - done_before_);
  note(fmt::format("\r{} {} of {} ({:.0f}%), {} left\x1b[K", unit_, done, total_, std::floor(share * 100),
                   duration_text(seconds_left)));
  showing_ = true;
}

void Progress::clear() {
  if (std::exchange(showing_, false)) note("\r\x1b[K");
}

}  // namespace gridrule::cli
