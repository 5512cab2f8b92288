// A way to take an open world's steps on cells in a form of its own.
#pragma once

#include "runtime/state/open_plane.hpp"

namespace gridrule {

class OpenExecutor : public OpenPlane::Form {
 public:
  // Replaces its cells, which are spelled as the plane's CellCode says.
  // This, and `advance` in its first step, throw std::bad_alloc rather than pass the memory limit.
  virtual void load(const Quadtree& cells) = 0;
  // Gives how many steps it took. It may stop early, as it must before a step in which a rule fails:
  // 0 leaves that step to the reference engine. Its cells are then those after the steps taken.
  virtual ir::Word advance(ir::Word steps) = 0;
};

}  // namespace gridrule
