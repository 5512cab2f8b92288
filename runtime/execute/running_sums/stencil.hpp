// How a weighted count changes from one row to the next. Only the neighbourhood's upper and lower rims matter, and a
// straight stretch of rim is the difference of two running sums. So a square or a diamond of any size has a few taps.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "dsl/ir/compass.hpp"

namespace gridrule::running_sums {

using ir::Word;

// The directions in which sums run. The first stands for the cells themselves.
constexpr std::array<ir::Offset, 4> headings{{{0, 0}, {1, 0}, {1, 1}, {-1, 1}}};

struct Tap {
  std::size_t heading = 0;
  Word dx = 0;
  Word dy = 0;
  Word weight = 0;

  bool operator==(const Tap&) const = default;
};

struct Stencil {
  // Of the neighbourhood. Taps lie up to one column farther to each side, and two rows farther up.
  Word reach = 0;
  std::vector<Tap> taps;

  bool operator==(const Stencil&) const = default;
};

// The three are alike in length. A place may be listed twice.
Stencil stencil_of(std::span<const Word> dx, std::span<const Word> dy, std::span<const Word> weights);

}  // namespace gridrule::running_sums
