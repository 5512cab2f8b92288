#include "dsl/check/view/claims.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "dsl/check/view/occupants.hpp"

namespace gridrule::check {
namespace {

using ir::Service;

void require_claims(const Lowering& low, const Span& asked) {
  require_edges(low, asked);
  if (low.program.grid.cells() < ir::slot_range.hi / std::ssize(low.program.layers)) return;
  refuse(asked,
         fmt::format("in a sync pass, '{}' needs a world of under {} cells in all its layers", low.asker,
                     ir::slot_range.hi),
         "make it smaller, or choose 'update: random'");
}

ir::ColumnId destination_column(Lowering& low, ir::LayerId layer) {
  Pending& pending = low.pending.value();
  if (pending.destination) return *pending.destination;
  const std::vector<ir::Column>& columns = low.program.columns;
  const ir::Column wanted{
      .name = low.program.layers[layer].name + ".destination", .layer = layer, .range = ir::slot_range};
  const auto found = std::ranges::find(columns, wanted.name, &ir::Column::name);
  const ir::ColumnId column =
      found != columns.end() ? static_cast<ir::ColumnId>(found - columns.begin()) : low.model.add_column(wanted);
  pending.columns[column] = low.code.variable(ir::Register{.range = ir::slot_range});
  return pending.destination.emplace(column);
}

Reg is_granted(Lowering& low, ir::LayerId layer, Reg cell) {
  ir::Builder& code = low.code;
  return code.invert(
      code.call(Service::is_denied, {actor_index(low), code.whole(layer), cell}, {.range = ir::flag_range}));
}

bool may_have_changed(const Lowering& low, ir::ColumnId column) {
  return low.in_loop || low.pending.value().changed.contains(column);
}

// As the column holds it.
Reg destination_so_far(Lowering& low, ir::LayerId layer) {
  const ir::ColumnId column = destination_column(low, layer);
  return may_have_changed(low, column) ? get_pending(low, column) : low.code.whole(0);
}

}  // namespace

std::optional<Point> after_earlier_moves(Lowering& low) {
  ir::Builder& code = low.code;
  const ir::Layer& layer = low.program.layers[low.view->layer];
  if (layer.crowd) {
    const std::vector<ir::ColumnId> columns = layer.position_columns();
    if (!may_have_changed(low, columns[0])) return std::nullopt;
    return Point{get_pending(low, columns[columns.size() - 2]), get_pending(low, columns.back())};
  }
  if (low.program.grid.open) return std::nullopt;
  const Reg destination = destination_so_far(low, low.view->layer);
  if (code.is(destination, 0)) return std::nullopt;
  const Reg index = code.select(code.equal(destination, 0), actor_index(low), code.sub(destination, code.whole(1)));
  return cell_at(low, code.clamp(index, {0, low.program.grid.cells() - 1}));
}

Reg claim_to_move(Lowering& low, Point to, Reg possible, const Span& asked) {
  ir::Builder& code = low.code;
  require_claims(low, asked);
  const ir::LayerId id = low.view->layer;
  const ir::Layer& layer = low.program.layers[id];
  const Reg cell = cell_index(low, to);
  const Reg is_free = code.equal(code.load(layer.species, {to.x, to.y}), layer.background);
  const Reg goes = code.both(code.both(possible, is_free), is_granted(low, id, cell));
  const Reg stays = code.both(possible, is_viewer(low, spot_at(low, to, id), *low.view));
  const Reg otherwise = code.select(stays, code.whole(0), destination_so_far(low, id));
  set_pending(low, destination_column(low, id), code.select(goes, code.add(cell, code.whole(1)), otherwise));
  return code.either(goes, stays);
}

Reg may_bear_at(Lowering& low, ir::LayerId layer, Point at, const Span& asked) {
  ir::Builder& code = low.code;
  require_claims(low, asked);
  const Reg cell = cell_index(low, at);
  const bool may_have_moved = layer == low.view->layer && (low.in_loop || low.pending.value().destination);
  const Reg own = may_have_moved ? destination_so_far(low, layer) : code.whole(0);
  return code.both(is_granted(low, layer, cell), code.invert(code.equal(own, code.add(cell, code.whole(1)))));
}

Value plan_birth(Lowering& low, const Newborn& newborn) {
  ir::Builder& code = low.code;
  const ir::Layer& layer = low.program.layers[newborn.layer];
  code.call(Service::plan_birth, {actor_index(low), newborn.species, cell_index(low, newborn.point)});
  Pending fields;
  for (const ir::ColumnId column : layer.occupant_columns()) {
    const ir::Column& described = low.program.columns[column];
    fields.columns[column] = code.variable(ir::Register{.type = described.type, .range = described.range});
  }
  const Temporarily unborn(low.pending, std::move(fields));
  start_fields(low, newborn);
  for (const ir::ColumnId column : low.pending.value().written)
    code.call(Service::birth_word, {code.whole(column), get_pending(low, column)});
  Value spot = spot_at(low, newborn.point, newborn.layer);
  if (layer.is_exact()) {
    const Point position = newborn.position.value();
    code.call(Service::birth_word, {code.whole(layer.position_columns()[2]), position.x});
    code.call(Service::birth_word, {code.whole(layer.position_columns()[3]), position.y});
  }
  spot.parts[4] = code.select(code.equal(newborn.species, layer.background), code.whole(0),
                              code.call(Service::newborn_id, {}, {.range = {1, ir::id_range.hi}}));
  return spot;
}

}  // namespace gridrule::check
