#include "dsl/check/view/geometry.hpp"

#include <algorithm>
#include <limits>
#include <set>

#include "dsl/check/view/queries.hpp"
#include "dsl/ir/compass.hpp"

namespace gridrule::check {
namespace {

// On hexagons, an offset along one axis is shortest when it is half of that along the other.
Reg nearest_to_half(ir::Builder& code, Reg offset, Reg other, Word side) {
  const Reg lowest = code.pure(Op::div, code.sub(other, code.whole(side - 1)), code.whole(2));
  return code.add(lowest, code.pure(Op::mod, code.sub(offset, lowest), code.whole(side)));
}

// Wide neighbourhoods go ring by ring, so only the first places are looked at.
bool holds_the_compass(Lowering& low, const List& neighbours, const Expr& written) {
  ir::Builder& code = low.code;
  std::set<std::pair<Word, Word>> points;
  for (Word place = 0; place < std::min(*code.known(neighbours.places), longest_unrolled); ++place) {
    const Item item = item_in_place(low, neighbours, code.whole(place), written);
    const Word dx = code.known(item.value.x()).value_or(0);
    const Word dy = code.known(item.value.y()).value_or(0);
    if (code.is(item.present, 1) && std::max(std::abs(dx), std::abs(dy)) == 1) points.emplace(dx, dy);
  }
  return std::ssize(points) == ir::compass_points;
}

}  // namespace

ir::LayerId viewers_layer(const Lowering& low) { return low.view != nullptr ? low.view->layer : 0; }

bool on_hexagons(const Lowering& low) { return low.program.layers[viewers_layer(low)].hexagonal; }

Reg squared_length(ir::Builder& code, Point offset, bool hexagonal) {
  constexpr Range squarable{-(1 << 30), 1 << 30};
  const bool whole = code.range(offset.x).within(squarable) && code.range(offset.y).within(squarable);
  const auto apply = [&](Op on_wholes, Op on_reals, Reg a, Reg b) {
    return whole ? code.pure(on_wholes, a, b) : code.pure(on_reals, code.to_real(a), code.to_real(b));
  };
  const auto product = [&](Reg a, Reg b) { return apply(Op::mul, Op::real_mul, a, b); };
  const Reg sum = apply(Op::add, Op::real_add, product(offset.x, offset.x), product(offset.y, offset.y));
  return code.to_real(hexagonal ? apply(Op::sub, Op::real_sub, sum, product(offset.x, offset.y)) : sum);
}

Point straightest(Lowering& low, Point offset) {
  ir::Builder& code = low.code;
  const ir::Grid& grid = low.program.grid;
  Point best = offset = shortest(low, offset);
  if (!on_hexagons(low) || (!grid.wrap_x && !grid.wrap_y)) return best;

  // The long axis goes round at most once, and the short one as often as suits that.
  const bool x_is_long = !grid.wrap_x || (grid.wrap_y && grid.width >= grid.height);
  const Reg along = x_is_long ? offset.x : offset.y;
  const Reg across = x_is_long ? offset.y : offset.x;
  const Word long_side = x_is_long ? grid.width : grid.height;
  std::vector<Reg> ways{along};
  if (grid.wrap_x && grid.wrap_y) {
    const Reg turn = code.select(code.less(along, code.whole(0)), code.whole(long_side), code.whole(-long_side));
    ways.push_back(code.add(along, turn));
  }
  for (const Reg way : ways) {
    const Reg fitting = nearest_to_half(code, across, way, x_is_long ? grid.height : grid.width);
    const Point other = x_is_long ? Point{way, fitting} : Point{fitting, way};
    const Reg shorter = code.pure(Op::real_less, squared_length(code, other, true), squared_length(code, best, true));
    best = {code.select(shorter, other.x, best.x), code.select(shorter, other.y, best.y)};
  }
  return best;
}

Value step_toward(Lowering& low, const Value& way, const Expr& written) {
  ir::Builder& code = low.code;
  const Point end = straightest(low, {way.x(), way.y()});
  const Temporarily own_draws(low.draws, low.draws);
  const Value neighbours = neighbourhood(low, viewers_layer(low));
  if (holds_the_compass(low, *neighbours.list, written))
    return nil_with(code, way, make(code, Kind::direction, {code.clamp(end.x, {-1, 1}), code.clamp(end.y, {-1, 1})}));

  const Reg arrived = code.both(code.equal(end.x, 0), code.equal(end.y, 0));
  Value step = direction(code, 0, 0);
  Reg least = code.select(arrived, code.real(0), code.real(std::numeric_limits<double>::infinity()));
  for (const Item& item : unrolled_items(low, *neighbours.list, written)) {
    const Point left{code.sub(end.x, item.value.x()), code.sub(end.y, item.value.y())};
    const Reg remaining = squared_length(code, left, on_hexagons(low));
    const Reg nearer = code.both(item.present, code.pure(Op::real_less, remaining, least));
    least = code.select(nearer, remaining, least);
    for (std::size_t part = 0; part < 2; ++part)
      step.parts.at(part) = code.select(nearer, item.value.parts.at(part), step.parts.at(part));
  }
  return nil_with(code, way, step);
}

Value turned(Lowering& low, const Value& way, Reg amount) {
  ir::Builder& code = low.code;
  const bool hexagonal = on_hexagons(low);
  ir::Table points{.entries = std::vector<Word>(9)};
  ir::Table dx;
  ir::Table dy;
  for (Word point = 0; point < ir::compass_points; ++point) {
    const ir::Offset offset = ir::named_directions.at(point).offset;
    points.entries[offset.dy * 3 + offset.dx + 4] = std::ssize(dx.entries);
    if (hexagonal && offset.dx * offset.dy < 0) continue;
    dx.entries.push_back(offset.dx);
    dy.entries.push_back(offset.dy);
  }
  const Reg square = code.add(code.add(code.mul(way.y(), code.whole(3)), way.x()), code.whole(4));
  const Reg is_near = code.both(code.within(way.x(), {-1, 1}), code.within(way.y(), {-1, 1}));
  const Reg is_point = code.both(is_near, code.invert(code.equal(square, 4)));
  Reg sum = code.add(code.lookup(code.add_table(points), square), amount);
  // On hexagons ne and sw lie between two neighbours, and the first sixth either way reaches one of those.
  if (hexagonal)
    sum = code.sub(sum, code.both(code.equal(code.add(way.x(), way.y()), 0), code.less(code.whole(0), amount)));
  const Reg point = hexagonal ? code.pure(Op::mod, sum, code.whole(std::ssize(dx.entries)))
                              : code.both(sum, code.whole(ir::compass_points - 1));
  const Value result =
      make(code, Kind::direction, {code.lookup(code.add_table(dx), point), code.lookup(code.add_table(dy), point)});
  return nil_with(code, way, nil_if(code, code.invert(is_point), result));
}

}  // namespace gridrule::check
