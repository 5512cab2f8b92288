// The order in which temporal blocking takes many passes over the grid's rows, so that rows are used again while they
// are cached.
//
// A pass reads what earlier ones wrote within `reach` rows, and overwrites what they read. So each pass may follow the
// one before at that distance, and a block of rows goes through all the passes before the next block is begun. A band
// cannot see what its neighbours do, and leaves a wedge at each end. The seams are closed once all bands are done:
//
//      pass 2    s s 2 2 2 2 3 3 3 3 s s s s 2 2 2 2 3 3
//      pass 1    s 1 1 2 2 2 2 3 3 3 3 s s 1 1 2 2 2 2 3       1, 2, 3: blocks
//      pass 0    1 1 1 1 2 2 2 2 3 3 3 3 1 1 1 1 2 2 2 2       s: seams
//      rows      |------- band --------| |------- band --
#pragma once

#include <functional>

#include "dsl/ir/function.hpp"

namespace gridrule {

// From `top` up to `bottom`, which is left out.
struct Rows {
  ir::Word top = 0;
  ir::Word bottom = 0;
};

struct Wavefront {
  using Work = std::function<void(ir::Word pass, Rows rows)>;

  ir::Word height = 0;
  bool wraps = false;
  ir::Word reach = 0;
  ir::Word block = 0;  // In rows.
  int bands = 1;

  // With more, the wedges of a band would meet.
  [[nodiscard]] ir::Word most_passes() const;
  // Bands may be taken side by side, and then so may seams. A band's seam is above it.
  void take_band(int band, ir::Word passes, const Work& work) const;
  void close_seam(int band, ir::Word passes, const Work& work) const;

 private:
  [[nodiscard]] bool is_one_block() const { return bands == 1 && block >= height; }
  [[nodiscard]] bool has_seam(int band) const { return wraps || (band > 0 && band < bands); }
  // Each end of the first pass's rows moves by its part of `drift` with each pass.
  void descend(Rows first, Rows drift, ir::Word passes, const Work& work) const;
};

}  // namespace gridrule
