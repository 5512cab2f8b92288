#include "runtime/execute/open/way.hpp"

#include <algorithm>

#include "runtime/codegen/tile_job.hpp"

namespace gridrule {
namespace {

const ir::Function& turn_of(const ir::Program& program) {
  return program.functions[program.layers[0].turn.value().function];
}

}  // namespace

OpenWay open_way(const ir::Program& program, const LayerPlan& plan) {
  const ir::Function& turn = turn_of(program);
  if (plan.circuit && is_timeless(program) && turn.footprint.reach() <= native::TilePlane::rim) return OpenWay::tiles;
  // A window has neither the plane's census nor the world's texts.
  const bool needs_the_world = turn.footprint.reads_census() || turn.footprint.services.contains(ir::Service::data);
  return needs_the_world ? OpenWay::plain : OpenWay::blocks;
}

bool is_timeless(const ir::Program& program) {
  const ir::Footprint& footprint = turn_of(program).footprint;
  const auto on_grid = [&](ir::ColumnId column) { return program.columns[column].place == ir::Column::Place::grid; };
  return !footprint.draws && !footprint.reads_census() &&
         std::all_of(footprint.loaded.begin(), footprint.loaded.end(), on_grid);
}

}  // namespace gridrule
