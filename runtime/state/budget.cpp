#include "runtime/state/budget.hpp"

#include <fmt/format.h>

namespace gridrule {

std::string size_text(std::uint64_t bytes) {
  auto amount = static_cast<double>(bytes);
  for (const char* unit : {"bytes", "KB", "MB", "GB", "TB"}) {
    if (amount < 1000) return fmt::format("{:.3g} {}", amount, unit);
    amount /= 1024;
  }
  return fmt::format("{:.0f} PB", amount);
}

}  // namespace gridrule
