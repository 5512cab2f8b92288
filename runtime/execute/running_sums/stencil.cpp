#include "runtime/execute/running_sums/stencil.hpp"

#include <algorithm>
#include <cstdlib>

namespace gridrule::running_sums {
namespace {

// A shorter stretch has no more cells than its two ends.
constexpr Word shortest_stretch = 3;

// What each place adds to the count as the neighbourhood moves down a row. It has a border of zeros.
class Rim {
 public:
  explicit Rim(Word reach) : half_(reach + 2), weights_((2 * half_ + 1) * (2 * half_ + 1)) {}

  Word& at(Word dx, Word dy) { return weights_[(dy + half_) * (2 * half_ + 1) + dx + half_]; }

  // Moves the longest stretch of equal weights that begins here into `taps`.
  void take_stretch(Word dx, Word dy, std::vector<Tap>& taps) {
    const Word weight = at(dx, dy);
    std::size_t best = 0;
    Word longest = 1;
    for (std::size_t heading = 1; heading < headings.size(); ++heading) {
      Word length = 1;
      while (at(dx + length * headings[heading].dx, dy + length * headings[heading].dy) == weight) ++length;
      if (length < shortest_stretch || length <= longest) continue;
      best = heading;
      longest = length;
    }
    const ir::Offset way = headings[best];
    for (Word i = 0; i < longest; ++i) at(dx + i * way.dx, dy + i * way.dy) = 0;
    taps.push_back({best, dx + (longest - 1) * way.dx, dy + (longest - 1) * way.dy, weight});
    if (best != 0) taps.push_back({best, dx - way.dx, dy - way.dy, -weight});
  }

 private:
  Word half_;
  std::vector<Word> weights_;
};

}  // namespace

Stencil stencil_of(std::span<const Word> dx, std::span<const Word> dy, std::span<const Word> weights) {
  Stencil stencil;
  for (std::size_t i = 0; i < weights.size(); ++i)
    stencil.reach = std::max({stencil.reach, std::abs(dx[i]), std::abs(dy[i])});
  Rim rim(stencil.reach);
  for (std::size_t i = 0; i < weights.size(); ++i) {
    rim.at(dx[i], dy[i]) += weights[i];
    rim.at(dx[i], dy[i] - 1) -= weights[i];
  }
  for (Word y = -stencil.reach - 1; y <= stencil.reach; ++y) {
    for (Word x = -stencil.reach; x <= stencil.reach; ++x) {
      if (rim.at(x, y) != 0) rim.take_stretch(x, y, stencil.taps);
    }
  }
  return stencil;
}

}  // namespace gridrule::running_sums
