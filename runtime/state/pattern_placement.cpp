#include "runtime/state/pattern_placement.hpp"

#include <vector>

#include "dsl/ir/evaluate.hpp"
#include "dsl/pattern/sketch.hpp"

namespace gridrule {
namespace {

void for_each_grid_row(const ir::Placement& placement, const ir::Grid& grid,
                       const std::function<void(Word y, States)>& visit) {
  for_each_row(*placement.pattern, placement.frame.moved({-placement.left, -placement.top}),
               [&](Word y, States states) { visit(ir::floored_mod(y + placement.top, grid.height), states); });
}

template <class Visit>
void for_each_in_row(const ir::Placement& placement, Word width, States states, const Visit& visit) {
  Word x = ir::floored_mod(placement.frame.left, width);
  for (const std::uint8_t state : states) {
    visit(x, placement.entries[state]);
    x = x + 1 == width ? 0 : x + 1;
  }
}

}  // namespace

void for_each_pattern_cell(const ir::Placement& placement, const ir::Grid& grid,
                           const std::function<void(Cell, const ir::Placement::Entry&)>& visit) {
  for_each_grid_row(placement, grid, [&](Word y, States states) {
    for_each_in_row(placement, grid.width, states,
                    [&](Word x, const ir::Placement::Entry& entry) { visit({x, y}, entry); });
  });
}

void write_pattern(World& world, const ir::Placement& placement) {
  const ir::Program& program = world.program();
  const ir::LayerId layer = program.species[placement.entries[0].species].layer;
  const ir::ColumnId column = program.layers[layer].species;
  std::vector<Word> row(program.grid.width);
  for_each_grid_row(placement, program.grid, [&](Word y, States states) {
    world.storage().read_row(column, y, row);
    for_each_in_row(placement, program.grid.width, states,
                    [&](Word x, const ir::Placement::Entry& entry) { row[x] = entry.species; });
    world.storage().write_row(column, y, row);
  });
  world.rewritten(layer);
}

}  // namespace gridrule
