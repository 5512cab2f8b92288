#include "dsl/passes/passes.hpp"

namespace gridrule::ir {

Function optimised(const Program& program, Function function, Target target) {
  if (target == Target::turn) merge_species(function);
  if (target == Target::vector_rows) share_draws(function);
  tabulate(function, target);
  if (target == Target::vector_rows) {
    compare_draw_bits(function);
    count_to_any(function);
  }
  lower_match(function, target);
  if (target == Target::vector_rows) hoist_invariants(function);
  renumber(function);
  function.footprint = footprint_of(function, program.grid);
  return function;
}

}  // namespace gridrule::ir
