#include "dsl/check/values/value.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace gridrule::check {

std::size_t part_count(Kind kind) {
  switch (kind) {
    case Kind::nil:
    case Kind::list:
    case Kind::where:
    case Kind::never: return 0;
    case Kind::direction:
    case Kind::vector: return 2;
    case Kind::region: return 7;
    case Kind::spot: return Value::most_parts;
    default: return 1;
  }
}

bool is_real_part(Kind kind, std::size_t part) {
  return kind == Kind::vector || (kind == Kind::region && part != 2) || (kind == Kind::spot && part >= 6);
}

std::string describe(Kind kind) {
  switch (kind) {
    case Kind::nil: return "nil";
    case Kind::truth: return "a truth value";
    case Kind::number: return "a number";
    case Kind::direction: return "a direction";
    case Kind::spot: return "a spot";
    case Kind::vector: return "a vector";
    case Kind::region: return "a region";
    case Kind::species: return "a species";
    case Kind::colour: return "a colour";
    case Kind::text: return "a text";
    case Kind::record: return "a record";
    case Kind::any: return "a part of a record";
    case Kind::list: return "a list";
    case Kind::where: return "a (where ...) or (other ...) test";
    case Kind::mixed: return "of no one type";
    case Kind::never: break;
  }
  return "the end of the turn";
}

Value nil(ir::Builder& code) { return {.absent = code.flag(true), .optional = true}; }

Value missing(ir::Builder& code, Kind kind) {
  Value value = kind == Kind::list ? fixed_list(code, {}) : Value{.kind = kind};
  for (std::size_t i = 0; i < part_count(kind); ++i)
    value.parts.at(i) = is_real_part(kind, i) ? code.real(0) : code.whole(0);
  value.absent = code.flag(true);
  value.optional = true;
  return value;
}

Value make(ir::Builder& code, Kind kind, std::initializer_list<Reg> parts) {
  Value value{.kind = kind, .absent = code.flag(false)};
  std::ranges::copy(parts, value.parts.begin());
  return value;
}

Value truth(ir::Builder& code, Reg flag) { return make(code, Kind::truth, {flag}); }

Value number(ir::Builder& code, Reg reg) {
  if (code.is_real(reg) && code[reg].origin == ir::Register::Origin::constant) {
    const double real = ir::real_of(code[reg].value);
    const bool whole = std::abs(real) <= 0x1p53 && std::floor(real) == real && (real != 0 || !std::signbit(real));
    if (whole) reg = code.whole(static_cast<Word>(real));
  }
  Value value = make(code, Kind::number, {reg});
  if (code.is_real(reg)) value.absent = Reg::none;
  return value;
}

Value number(ir::Builder& code, double constant) { return number(code, code.real(constant)); }

Value direction(ir::Builder& code, Word dx, Word dy) {
  return make(code, Kind::direction, {code.whole(dx), code.whole(dy)});
}

Value known_text(ir::Builder& code, Word handle) {
  Value value = make(code, Kind::text, {code.whole(handle)});
  value.choices = {handle};
  return value;
}

Value list_of(ir::Builder& code, List list) {
  Value value = make(code, Kind::list, {});
  value.list = std::make_shared<const List>(std::move(list));
  return value;
}

Value fixed_list(ir::Builder& code, std::vector<Item> items) {
  const bool dense = std::ranges::all_of(items, [&](const Item& item) { return code.is(item.present, 1); });
  const Reg places = code.whole(std::ssize(items));
  std::int64_t weight = std::ssize(items);
  for (const Item& item : items) weight += item.value.list ? item.value.list->weight : 0;
  return list_of(code, {.places = places, .dense = dense, .items = std::move(items), .weight = weight});
}

Value dense_list(ir::Builder& code, const std::vector<Value>& values) {
  std::vector<Item> items;
  items.reserve(values.size());
  for (const Value& value : values) items.push_back({value, code.flag(true)});
  return fixed_list(code, std::move(items));
}

Reg is_absent(ir::Builder& code, const Value& value) {
  return value.absent != Reg::none ? value.absent : code.is_nan(value.reg());
}

Reg is_present(ir::Builder& code, const Value& value) { return code.invert(is_absent(code, value)); }

Reg is_false(ir::Builder& code, const Value& value) {
  if (value.kind == Kind::truth) return code.invert(code.either(value.reg(), value.absent));
  if (value.kind == Kind::any) return code.equal(value.reg(), ir::DataPool::false_handle);
  return value.is_false != Reg::none ? value.is_false : code.flag(false);
}

Reg is_nil(ir::Builder& code, const Value& value) {
  return code.both(is_absent(code, value), code.invert(is_false(code, value)));
}

Reg is_true(ir::Builder& code, const Value& value) {
  if (value.kind == Kind::truth || value.kind == Kind::mixed) return value.reg();
  const Reg present = is_present(code, value);
  return value.kind == Kind::any ? code.both(present, code.invert(is_false(code, value))) : present;
}

Reg real_of(ir::Builder& code, const Value& value) {
  const Reg real = code.to_real(value.reg());
  if (value.absent == Reg::none) return real;
  return code.select(value.absent, code.real(std::numeric_limits<double>::quiet_NaN()), real);
}

Value nil_if(ir::Builder& code, Reg flag, Value value) {
  value.optional = true;
  if (code.is(flag, 0)) return value;
  value.absent = code.either(is_absent(code, value), flag);
  if (value.is_false != Reg::none) value.is_false = code.both(value.is_false, code.invert(flag));
  if (value.kind == Kind::truth || value.kind == Kind::mixed || value.kind == Kind::any) {
    value.parts[0] = code.select(flag, code.whole(0), value.reg());
  }
  return value;
}

Value nil_with(ir::Builder& code, const Value& operand, Value result) {
  const bool optional = result.optional || operand.optional;
  result = nil_if(code, is_absent(code, operand), std::move(result));
  result.optional = optional;
  return result;
}

bool is_constant(const ir::Builder& code, const Value& value) {
  const auto known = [&](Reg reg) { return reg == Reg::none || code.known(reg); };
  if (!std::ranges::all_of(value.parts, known) || !known(value.absent) || !known(value.is_false)) return false;
  if (value.kind != Kind::list) return value.kind != Kind::where;
  const List& list = *value.list;
  // A computed list's items are checked as they are taken from it.
  return list.form != List::Form::stored && known(list.places) && !list.whole_layer && list.live.empty() &&
         std::ranges::all_of(list.items,
                             [&](const Item& item) { return known(item.present) && is_constant(code, item.value); });
}

}  // namespace gridrule::check
