#include "runtime/execute/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "dsl/analysis/variation.hpp"
#include "runtime/codegen/backend.hpp"
#include "runtime/execute/tally/tally.hpp"
#include "runtime/support/machine.hpp"

namespace gridrule {
namespace {

// One cell of a packed layer lies in a cache line for each plane, which others who look at it must pay for.
constexpr int most_planes_shared = 2;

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
  if (derived.circuit) return {.shape = Shape::planes, .circuit = std::move(derived.circuit)};
  LayerPlan plan{.shape = Shape::lanes, .obstacles = {derived.obstacle}};
  plan.tallied = tally::find_tallies(program, function);
  if (const auto obstacle = ir::obstacle_to_lanes(program, function.footprint)) {
    plan.shape = Shape::scalar;
    plan.obstacles.push_back(*obstacle);
  }
  return plan;
}

}  // namespace

bool has_native_engine() { return is_built_with_backend() && support::allows_machine_code(); }

std::vector<ir::LayerId> Plan::packed_layers() const {
  std::vector<ir::LayerId> packed;
  for (ir::LayerId layer = 0; layer < std::ssize(layers); ++layer) {
    if (layers[layer].shape == Shape::planes) packed.push_back(layer);
  }
  return packed;
}

Plan make_plan(const ir::Program& program, bool native) {
  Plan plan;
  for (ir::LayerId id = 0; id < std::ssize(program.layers); ++id) {
    const ir::Layer& layer = program.layers[id];
    if (!layer.turn) {
      plan.layers.emplace_back();
    } else if (layer.update != ir::Update::sync) {
      plan.layers.push_back({.shape = Shape::turns});
    } else {
      plan.layers.push_back(native ? plan_sync(program, id) : LayerPlan{.shape = Shape::scalar});
    }
  }
  plan.layout = make_layout(program, plan.packed_layers());
  return plan;
}

}  // namespace gridrule
