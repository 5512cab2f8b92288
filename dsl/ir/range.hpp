// Words, and ranges of whole numbers.
#pragma once

#include <algorithm>
#include <bit>
#include <compare>
#include <cstdint>
#include <limits>

namespace gridrule::ir {

// Any value: a whole number, or the bits of a double.
using Word = std::int64_t;
constexpr Word word_of(double real) { return std::bit_cast<Word>(real); }
constexpr double real_of(Word word) { return std::bit_cast<double>(word); }

// Both ends included. Engines rely on it: a flag is a whole number within [0, 1], and narrow ranges get narrow lanes.
struct Range {
  Word lo = std::numeric_limits<Word>::min();
  Word hi = std::numeric_limits<Word>::max();

  [[nodiscard]] constexpr bool within(Range other) const { return lo >= other.lo && hi <= other.hi; }
  [[nodiscard]] constexpr bool holds(Word value) const { return lo <= value && value <= hi; }
  auto operator<=>(const Range&) const = default;
};
constexpr Range flag_range{0, 1};
constexpr Range slot_range{0, std::numeric_limits<std::int32_t>::max()};

// The least range that holds both.
constexpr Range hull(Range a, Range b) { return {std::min(a.lo, b.lo), std::max(a.hi, b.hi)}; }

}  // namespace gridrule::ir
