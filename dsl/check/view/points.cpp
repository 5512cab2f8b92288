#include "dsl/check/view/points.hpp"

#include <algorithm>
#include <limits>

#include "dsl/check/values/convert.hpp"
#include "dsl/check/view/geometry.hpp"

namespace gridrule::check {
namespace {

Point chosen(ir::Builder& code, Reg flag, Point yes, Point no) {
  return {code.select(flag, yes.x, no.x), code.select(flag, yes.y, no.y)};
}

Point centre_of(Lowering& low, Point cell) {
  ir::Builder& code = low.code;
  cell = wrapped(low, cell);
  const auto middle = [&](Reg whole) { return code.pure(Op::real_add, code.to_real(whole), code.real(0.5)); };
  return {middle(cell.x), middle(cell.y)};
}

Point exact_columns(Lowering& low, const ir::Layer& layer, Reg slot) {
  const auto& [x, y] = layer.crowd.value().exact.value();
  return {low.code.load(x, {slot}), low.code.load(y, {slot})};
}

Reg wrapped_real(ir::Builder& code, Reg position, bool wraps, Word side) {
  if (!wraps) return position;
  const Reg length = code.real(static_cast<double>(side));
  const Reg laps = code.pure(Op::floor, code.pure(Op::real_div, position, length));
  const Reg rest = code.pure(Op::real_sub, position, code.pure(Op::real_mul, laps, length));
  // Rounding may leave it just outside.
  const Reg inside = code.both(code.pure(Op::real_less, code.real(0), rest), code.pure(Op::real_less, rest, length));
  return code.select(inside, rest, code.real(0));
}

Reg short_way_between(ir::Builder& code, Reg from, Reg to, bool wraps, Word side) {
  const Reg offset = code.pure(Op::real_sub, to, from);
  if (!wraps) return offset;
  const auto length = static_cast<double>(side);
  const Reg lap = code.select(code.pure(Op::real_less, offset, code.real(0)), code.real(length), code.real(-length));
  const Reg is_long = code.pure(Op::real_less, code.real(length / 2), code.pure(Op::abs, offset));
  return code.select(is_long, code.pure(Op::real_add, offset, lap), offset);
}

// A flag: whether it is an occupant of that layer.
Reg is_member(ir::Builder& code, const Value& spot, Word layer) {
  return code.both(code.equal(spot.layer(), layer), code.less(code.whole(0), spot.slot()));
}

Reg is_exact(Lowering& low, const Value& spot) {
  Reg exact = spot.is_point();
  for (Word id = low.code.range(spot.layer()).lo; id <= low.code.range(spot.layer()).hi; ++id) {
    if (low.program.layers[id].is_exact()) exact = low.code.either(exact, is_member(low.code, spot, id));
  }
  return exact;
}

}  // namespace

Value vector_of(ir::Builder& code, Point parts) {
  return make(code, Kind::vector, {code.to_real(parts.x), code.to_real(parts.y)});
}

Value as_vector(ir::Builder& code, const Value& direction) {
  return nil_with(code, direction, vector_of(code, {direction.x(), direction.y()}));
}

Value nearest_offset(ir::Builder& code, const Value& vector) {
  const auto whole = [&](Reg part) { return code.to_whole(code.pure(Op::round, part), offsets); };
  const Value way = nil_with(code, vector, make(code, Kind::direction, {whole(vector.x()), whole(vector.y())}));
  return nil_if(code, code.either(code.is_nan(vector.x()), code.is_nan(vector.y())), way);
}

Reg squared_length(ir::Builder& code, const Value& vector) {
  return code.pure(Op::real_add, code.pure(Op::real_mul, vector.x(), vector.x()),
                   code.pure(Op::real_mul, vector.y(), vector.y()));
}

Value angle_of(ir::Builder& code, const Value& vector) {
  // Adding 0 drops the sign of -0, which would turn no length, or due west, the other way.
  const auto plain = [&](Reg part) { return code.pure(Op::real_add, part, code.real(0)); };
  return nil_with(code, vector, number(code, code.pure(Op::atan2, plain(vector.y()), plain(vector.x()))));
}

Value unit_of(ir::Builder& code, const Value& vector) {
  const Reg length = code.pure(Op::sqrt, squared_length(code, vector));
  const Reg divisor = code.select(code.pure(Op::real_equal, length, code.real(0)), code.real(1), length);
  return nil_with(
      code, vector,
      vector_of(code, {code.pure(Op::real_div, vector.x(), divisor), code.pure(Op::real_div, vector.y(), divisor)}));
}

bool is_exact_viewer(const Lowering& low) {
  return low.view != nullptr && low.program.layers[low.view->layer].is_exact();
}

bool needs_vector(const Lowering& low, const Value& value) {
  if (value.kind != Kind::spot) return value.kind == Kind::vector;
  const Range layers = low.code.range(value.layer());
  const auto first = low.program.layers.begin();
  return is_exact_viewer(low) || !low.code.is(value.is_point(), 0) ||
         (!low.code.is(value.slot(), 0) && std::any_of(first + layers.lo, first + layers.hi + 1,
                                                       [](const ir::Layer& layer) { return layer.is_exact(); }));
}

Point position_of(Lowering& low, const View& view) {
  const ir::Layer& layer = low.program.layers[view.layer];
  const Point place = view.point ? *view.point : centre_of(low, point_of(low, view));
  if (!layer.is_exact() || view.is_unborn || view.species == layer.background) return place;
  return chosen(low.code, view.species ? low.code.flag(false) : low.code.equal(view.slot, 0), place,
                exact_columns(low, layer, view.slot));
}

Point place_of_spot(Lowering& low, const Value& spot) {
  return chosen(low.code, spot.is_point(), {spot.point_x(), spot.point_y()}, centre_of(low, {spot.x(), spot.y()}));
}

Point position_of(Lowering& low, const Value& spot) {
  ir::Builder& code = low.code;
  Point position = place_of_spot(low, spot);
  for (Word id = code.range(spot.layer()).lo; id <= code.range(spot.layer()).hi; ++id) {
    const ir::Layer& layer = low.program.layers[id];
    if (!layer.is_exact()) continue;
    const Reg slot = code.select(code.equal(spot.layer(), id), spot.slot(), code.whole(0));
    position = chosen(code, is_member(code, spot, id), exact_columns(low, layer, slot), position);
  }
  return position;
}

Point reported_position(Lowering& low, const Value& spot) {
  const Point cell = wrapped(low, {spot.x(), spot.y()});
  return chosen(low.code, is_exact(low, spot), position_of(low, spot),
                {low.code.to_real(cell.x), low.code.to_real(cell.y)});
}

Point offset_between(Lowering& low, Point from, Point to) {
  const ir::Grid& grid = low.program.grid;
  return {short_way_between(low.code, from.x, to.x, grid.wrap_x, grid.width),
          short_way_between(low.code, from.y, to.y, grid.wrap_y, grid.height)};
}

Value vector_to(Lowering& low, const Value& value, const Expr& written) {
  if (value.kind != Kind::spot) return convert(low, value, Kind::vector, written);
  const Point from = position_of(low, low.viewer(written.span, low.asker));
  return nil_with(low.code, value, vector_of(low.code, offset_between(low, from, position_of(low, value))));
}

Value point_spot(Lowering& low, Point position, ir::LayerId layer) {
  ir::Builder& code = low.code;
  const ir::Grid& grid = low.program.grid;
  const auto is_finite = [&](Reg real) {
    return code.pure(Op::real_less, code.pure(Op::abs, real), code.real(std::numeric_limits<double>::infinity()));
  };
  const Reg finite = code.both(is_finite(position.x), is_finite(position.y));
  position = {wrapped_real(code, position.x, grid.wrap_x, grid.width),
              wrapped_real(code, position.y, grid.wrap_y, grid.height)};
  Value spot = spot_at(low,
                       {code.to_whole(position.x, grid.wrap_x ? grid.columns() : offsets),
                        code.to_whole(position.y, grid.wrap_y ? grid.rows() : offsets)},
                       layer);
  spot.parts[5] = code.flag(true);
  spot.parts[6] = position.x;
  spot.parts[7] = position.y;
  spot.meant = Meant::place;
  return nil_if(code, code.invert(finite), spot);
}

Value point_at(Lowering& low, const Value& value, const Expr& written, std::optional<Point> from) {
  ir::Builder& code = low.code;
  if (value.kind == Kind::nil) return missing(code, Kind::spot);
  if (value.kind == Kind::spot) {
    Value point = point_spot(low, position_of(low, value), 0);
    point.parts[2] = value.layer();
    return nil_with(code, value, point);
  }
  if (!common_kind(value.kind, Kind::vector)) refuse_kind(low, value, "a vector, a direction or a spot", written);
  const Value way = convert(low, value, Kind::vector, written);
  const View& view = low.viewer(written.span, low.asker);
  if (!from) from = position_of(low, view);
  return nil_with(
      code, way,
      point_spot(low, {code.pure(Op::real_add, from->x, way.x()), code.pure(Op::real_add, from->y, way.y())},
                 view.layer));
}

}  // namespace gridrule::check
