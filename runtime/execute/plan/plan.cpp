#include "runtime/execute/plan/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "dsl/analysis/variation.hpp"
#include "runtime/codegen/backend.hpp"
#include "runtime/codegen/tile_job.hpp"
#include "runtime/execute/running_sums/running_sums.hpp"
#include "runtime/support/machine.hpp"

namespace gridrule {
namespace {

// One cell of a packed layer lies in a cache line for each plane, which others who look at it must pay for.
constexpr int most_planes_shared = 2;
// A batch cannot be cancelled halfway. Turns that may be slow gain little from the cache, and go step by step.
constexpr double most_work_in_a_turn = 8192;

std::optional<std::string> obstacle_to_packing(const ir::Program& program, ir::LayerId id) {
  int planes = 0;
  for (const ir::Column& column : program.columns) {
    if (column.place != ir::Column::Place::grid || column.layer != id) continue;
    if (column.type == ir::Type::real || !column.range.within({-(1 << 16), 1 << 16})) {
      return fmt::format("'{}' has no small whole range", column.name);
    }
    planes += plane_count(column);
  }
  for (ir::LayerId other = 0; other < std::ssize(program.layers); ++other) {
    const ir::Layer& layer = program.layers[other];
    if (other == id || !layer.turn || (layer.update != ir::Update::sync && planes <= most_planes_shared)) continue;
    const ir::Footprint& footprint = program.functions[layer.turn->function].footprint;
    const auto is_ours = [&](ir::ColumnId column) {
      return program.columns[column].place == ir::Column::Place::grid && program.columns[column].layer == id;
    };
    if (std::ranges::any_of(footprint.loaded, is_ours) || std::ranges::any_of(footprint.stored, is_ours)) {
      return fmt::format("the layer '{}' uses its cells", layer.name);
    }
  }
  return std::nullopt;
}

LayerPlan plan_sync(const ir::Program& program, ir::LayerId id) {
  const ir::Function& function = program.functions[program.layers[id].turn->function];
  const auto packing = obstacle_to_packing(program, id);
  circuit::Derivation derived =
      packing ? circuit::Derivation{.obstacle = *packing} : circuit::derive(program, id, function);
  if (derived.circuit) return {.strategy = Strategy::planes, .circuit = std::move(derived.circuit)};
  LayerPlan plan{.strategy = Strategy::lanes, .obstacles = {derived.obstacle}};
  plan.summed = running_sums::find_wide_counts(program, function);
  if (const auto obstacle = ir::obstacle_to_lanes(program, function.footprint)) {
    plan.strategy = Strategy::scalar;
    plan.obstacles.push_back(*obstacle);
  }
  return plan;
}

Batching batching_on_grid(const ir::Program& program, const std::vector<LayerPlan>& plans) {
  for (std::size_t id = 0; id < plans.size(); ++id) {
    const ir::Layer& layer = program.layers[id];
    if (layer.crowd) return Batching::none;
    if (!layer.turn) continue;
    const ir::Function& turn = program.functions[layer.turn->function];
    if (plans[id].strategy < Strategy::lanes || plans[id].summed ||
        turn.footprint.rows_reached() > Layout::max_margin ||
        (!plans[id].circuit && ir::most_work(turn, turn.body) > most_work_in_a_turn))
      return Batching::none;
  }
  return Batching::temporal_blocking;
}

Batching batching_when_open(const ir::Program& program, const LayerPlan& plan) {
  if (!program.layers[0].turn) return Batching::none;
  const ir::Footprint& turn = program.functions[program.layers[0].turn->function].footprint;
  if (plan.circuit && is_timeless(program, turn) && turn.reach() <= native::TilePlane::rim) return Batching::tiles;
  // A chunk's window has neither the world's census nor its texts.
  return turn.reads_census() || turn.services.contains(ir::Service::data) ? Batching::none : Batching::chunks;
}

}  // namespace

bool is_timeless(const ir::Program& program, const ir::Footprint& turn) {
  const auto on_grid = [&](ir::ColumnId column) { return program.columns[column].place == ir::Column::Place::grid; };
  return !turn.draws && !turn.reads_census() && std::all_of(turn.loaded.begin(), turn.loaded.end(), on_grid);
}

bool has_native_engine() { return is_built_with_backend() && support::allows_machine_code(); }

Plan make_plan(const ir::Program& program, bool native) {
  Plan plan;
  std::vector<ir::LayerId> packed;
  for (ir::LayerId id = 0; id < std::ssize(program.layers); ++id) {
    const ir::Layer& layer = program.layers[id];
    if (!layer.turn) {
      plan.layers.emplace_back();
    } else if (layer.update != ir::Update::sync) {
      plan.layers.push_back({.strategy = Strategy::turns});
    } else {
      plan.layers.push_back(native ? plan_sync(program, id) : LayerPlan{.strategy = Strategy::scalar});
      if (plan.layers.back().strategy == Strategy::planes) packed.push_back(id);
    }
  }
  if (native)
    plan.batching =
        program.grid.open ? batching_when_open(program, plan.layers[0]) : batching_on_grid(program, plan.layers);
  plan.layout = make_layout(program, packed);
  return plan;
}

}  // namespace gridrule
