#pragma once

#include "dsl/ir/program.hpp"

namespace gridrule {

// The same cells on a torus of this size, with no functions yet: the caller adds the turn that it will run.
inline ir::Program torus_program(const ir::Program& whole, ir::Word width, ir::Word height) {
  return {.grid = {.width = width, .height = height, .wrap_x = true, .wrap_y = true},
          .columns = whole.columns,
          .step_column = whole.step_column,
          .changed_column = whole.changed_column,
          .origin_columns = whole.origin_columns,
          .layers = whole.layers,
          .species = whole.species,
          .data = whole.data,
          .failures = whole.failures};
}

}  // namespace gridrule
