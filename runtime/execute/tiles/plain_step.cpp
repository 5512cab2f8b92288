#include "runtime/execute/tiles/plain_step.hpp"

#include <algorithm>
#include <map>
#include <new>
#include <utility>
#include <vector>

#include "dsl/pattern/survey.hpp"

namespace gridrule {
namespace {

// A row's cells from `first` up to `second`.
using Stretch = std::pair<Word, Word>;

// The rows of leaves that have a cell within reach of an occupant, each with its stretches of such cells.
std::map<Word, std::vector<Stretch>> stretches_to_step(const Quadtree& cells, Word reach) {
  std::map<Word, std::vector<Stretch>> rows;
  cells.for_each_leaf([&](const Quadtree::Square& square) {
    const Box held = bounds_of(cells.leaf(square.id));
    if (held.empty()) return;
    const Box seen_from = held.moved(square.corner).grown(reach);
    for (Word top = cells.leaf_corner({0, seen_from.top}).y; top < seen_from.bottom(); top += Quadtree::leaf_side)
      rows[top].emplace_back(seen_from.left, seen_from.right());
  });
  for (auto& [top, stretches] : rows) std::sort(stretches.begin(), stretches.end());
  return rows;
}

}  // namespace

void take_plain_step(Engine& engine, const ir::Behaviour& behaviour, const PassPlan& /*plan*/,
                     std::uint64_t phase_key) try {
  if (engine.frame().poll()) return engine.throw_if_failed();
  World& world = engine.world();
  const ir::Function& function = world.program().functions[behaviour.function];
  const Routine<TurnCode>& turn = engine.routines().turn(behaviour.function, 0, 0);
  OpenGrid& open_grid = *world.open_grid();
  const Quadtree& cells = open_grid.tree();
  const Word reach = function.footprint.reach();
  require_room(world.budget(),
               count_leaves(cells) * (3 * sizeof(Word) * cells.planes() + sizeof(Stretch) * (reach / 4 + 3)));
  Quadtree next = cells;
  std::vector<Word> words(world.program().columns.size());
  std::vector<void*> addresses(words.size());
  std::transform(words.begin(), words.end(), addresses.begin(), [](Word& word) { return &word; });
  Frame own = engine.frame();
  own.next_columns = addresses.data();

  const auto take_turn = [&](Cell cell) {
    if (!own.poll())
      turn.code(&own, cell.x, cell.y, 0, cell_key_in(world.program().grid, phase_key, cell), turn.context);
    engine.frame().failure = own.failure;
    engine.throw_if_failed();
    for (const ir::ColumnId column : function.footprint.stored_next) {
      if (words[column] == open_grid.cell(column, cell)) continue;
      open_grid.code().part_of(column).write(next.leaf_to_write(cell), next.bit_in_leaf(cell), words[column]);
    }
  };
  for (const auto& [top, stretches] : stretches_to_step(cells, reach)) {
    for (Word y = top; y < top + Quadtree::leaf_side; ++y) {
      Word x = stretches.front().first;
      for (const auto& [first, past] : stretches) {
        for (x = std::max(x, first); x < past; ++x) take_turn({x, y});
      }
    }
  }
  open_grid.replace(compacted(next));
} catch (const std::bad_alloc&) {
  throw FunctionFailed({.site = Failure::out_of_memory});
}

}  // namespace gridrule
