// Equality and order.
#include <fmt/format.h>

#include "dsl/check/values/convert.hpp"
#include "dsl/check/values/lists.hpp"
#include "dsl/check/view/views.hpp"

namespace gridrule::check {
namespace {

bool is_json(Kind kind) {
  return kind == Kind::truth || kind == Kind::number || kind == Kind::text || kind == Kind::record ||
         kind == Kind::list;
}

Reg is_background(Lowering& low, Reg species) {
  Reg any = low.code.flag(false);
  for (const ir::Layer& layer : low.program.layers)
    any = low.code.either(any, low.code.equal(species, layer.background));
  return any;
}

Reg equal_species(Lowering& low, Reg a, Reg b) {
  ir::Builder& code = low.code;
  const Reg by_empty = code.either(code.both(code.equal(a, ir::any_background), is_background(low, b)),
                                   code.both(code.equal(b, ir::any_background), is_background(low, a)));
  return code.either(code.equal(a, b), by_empty);
}

Reg equal_reals(ir::Builder& code, Point a, Point b) {
  return code.both(code.pure(Op::real_equal, a.x, b.x), code.pure(Op::real_equal, a.y, b.y));
}

Reg equal_spots(Lowering& low, const Value& a, const Value& b) {
  ir::Builder& code = low.code;
  // A whole cell equals each occupant of it.
  const Reg one_occupant =
      code.either(code.equal(a.slot(), b.slot()), code.either(code.equal(a.slot(), 0), code.equal(b.slot(), 0)));
  const Reg one_point = code.either(code.invert(code.both(a.is_point(), b.is_point())),
                                    equal_reals(code, {a.point_x(), a.point_y()}, {b.point_x(), b.point_y()}));
  return code.both(code.both(same_cell(low, {a.x(), a.y()}, {b.x(), b.y()}), one_point),
                   code.both(code.equal(a.layer(), b.layer()), one_occupant));
}

Reg equal_lists(Lowering& low, const Value& a, const Value& b, const Expr& written) {
  ir::Builder& code = low.code;
  const ir::Var same =
      code.variable(code.equal(length_of(low, a, written), length_of(low, b, written)), ir::flag_range);
  const ir::Var index = code.variable(code.whole(0), ir::slot_range);
  items_of(low, a, written).each([&](const Item& item) {
    const Reg matches = equal(low, item.value, item_by_index(low, b, code.get(index), written), written);
    code.set(same, code.both(code.get(same), code.either(matches, code.invert(item.present))));
    code.increase(index, item.present);
  });
  return code.get(same);
}

Reg equal_when_present(Lowering& low, const Value& a, const Value& b, const Expr& written) {
  ir::Builder& code = low.code;
  switch (a.kind) {
    case Kind::nil: return code.flag(false);
    case Kind::number:
      if (!code.is_real(a.reg()) && !code.is_real(b.reg())) return code.equal(a.reg(), b.reg());
      return code.pure(Op::real_equal, code.to_real(a.reg()), code.to_real(b.reg()));
    case Kind::direction: return code.both(code.equal(a.x(), b.x()), code.equal(a.y(), b.y()));
    case Kind::spot: return equal_spots(low, a, b);
    case Kind::vector: return equal_reals(code, {a.x(), a.y()}, {b.x(), b.y()});
    case Kind::species: return equal_species(low, a.reg(), b.reg());
    case Kind::list: return equal_lists(low, a, b, written);
    default: return code.equal(a.reg(), b.reg());
  }
}

}  // namespace

Reg equal(Lowering& low, const Value& a, const Value& b, const Expr& written) {
  ir::Builder& code = low.code;
  for (const Value* side : {&a, &b}) {
    if (side->kind == Kind::mixed || side->kind == Kind::where || side->kind == Kind::region)
      refuse_kind(low, *side, "a value", written);
  }
  const Reg both_nothing =
      code.either(code.both(is_nil(code, a), is_nil(code, b)), code.both(is_false(code, a), is_false(code, b)));
  const auto kind = common_kind(a.kind, b.kind);
  if (kind) {
    const Value left = convert(low, a, *kind, written);
    const Value right = convert(low, b, *kind, written);
    const Reg both_present = code.both(is_present(code, left), is_present(code, right));
    return code.either(both_nothing, code.both(both_present, equal_when_present(low, left, right, written)));
  }
  const std::string message =
      fmt::format("'{}' compares {} with {}, which are never equal", low.asker, describe(a.kind), describe(b.kind));
  const bool may_be_false = (a.kind == Kind::truth && b.optional) || (b.kind == Kind::truth && a.optional);
  if (may_be_false) return both_nothing;
  if (!is_json(a.kind) || !is_json(b.kind)) {
    const bool forgot_look = (a.kind == Kind::species) != (b.kind == Kind::species) &&
                             common_kind(a.kind == Kind::species ? b.kind : a.kind, Kind::direction);
    refuse(written.span, message, forgot_look ? "(look SPOT) gives the species that stands there" : "");
  }
  // ruler compares any two JSON values, and a list may hold several kinds.
  if (!is_constant(code, a) || !is_constant(code, b)) {
    const bool forgot_field = written.kind == Expr::Kind::text && low.model.names.contains(written.text);
    low.model.diagnostics.warn(written.span, message, forgot_field ? hint_to_read(written.text) : "");
  }
  return both_nothing;
}

Reg less(Lowering& low, const Value& a, const Value& b, bool or_equal, const Expr& left, const Expr& right) {
  ir::Builder& code = low.code;
  const Op real_op = or_equal ? Op::real_at_most : Op::real_less;
  const auto is_data = [](const Value& value) {
    return value.kind == Kind::text || value.kind == Kind::any || value.kind == Kind::nil;
  };
  if (is_data(a) && is_data(b)) {
    const Reg order = code.data(ir::DataOp::compare, to_handle(low, a, left), to_handle(low, b, right));
    return code.pure(real_op, order, code.real(0));
  }
  const Value low_side = convert(low, a, Kind::number, left);
  const Value high_side = convert(low, b, Kind::number, right);
  if (code.is_real(low_side.reg()) || code.is_real(high_side.reg())) {
    return code.pure(real_op, real_of(code, low_side), real_of(code, high_side));
  }
  const Reg holds =
      or_equal ? code.invert(code.less(high_side.reg(), low_side.reg())) : code.less(low_side.reg(), high_side.reg());
  return code.both(holds, code.both(is_present(code, low_side), is_present(code, high_side)));
}

}  // namespace gridrule::check
