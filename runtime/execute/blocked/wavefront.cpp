#include "runtime/execute/blocked/wavefront.hpp"

#include <algorithm>
#include <limits>

namespace gridrule {

using ir::Word;

Word Wavefront::most_passes() const {
  if (is_one_block() || reach == 0 || !has_seam(1)) return std::numeric_limits<Word>::max();
  return height / bands / (2 * reach);
}

void Wavefront::descend(Rows first, Rows drift, Word passes, const Work& work) const {
  const Word end = first.bottom + (passes - 1) * (drift.bottom + reach);
  for (Word front = first.top; front < end; front += block) {
    for (Word pass = 0; pass < passes; ++pass) {
      const Word top = std::max(front - pass * reach, first.top + pass * drift.top);
      const Word bottom = std::min(front + block - pass * reach, first.bottom + pass * drift.bottom);
      // The first seam lies across the grid's edge.
      if (top < std::min<Word>(bottom, 0)) work(pass, {top + height, std::min<Word>(bottom, 0) + height});
      if (std::max<Word>(top, 0) < bottom) work(pass, {std::max<Word>(top, 0), bottom});
    }
  }
}

void Wavefront::take_band(int band, Word passes, const Work& work) const {
  if (is_one_block()) {
    for (Word pass = 0; pass < passes; ++pass) work(pass, {0, height});
    return;
  }
  descend({height * band / bands, height * (band + 1) / bands},
          {has_seam(band) ? reach : 0, has_seam(band + 1) ? -reach : 0}, passes, work);
}

void Wavefront::close_seam(int band, Word passes, const Work& work) const {
  const Word row = height * band / bands;
  if (has_seam(band) && !is_one_block()) descend({row, row}, {-reach, reach}, passes, work);
}

}  // namespace gridrule
