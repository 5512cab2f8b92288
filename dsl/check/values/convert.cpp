#include "dsl/check/values/convert.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "dsl/check/operators/operators.hpp"
#include "dsl/check/values/merge.hpp"
#include "dsl/check/view/points.hpp"
#include "dsl/check/view/queries.hpp"
#include "dsl/check/view/regions.hpp"
#include "dsl/check/view/views.hpp"
#include "dsl/ir/colour.hpp"
#include "dsl/ir/compass.hpp"

namespace gridrule::check {
namespace {

bool is_named_by_text(Kind kind) { return kind == Kind::direction || kind == Kind::species || kind == Kind::colour; }

std::vector<std::string> names_for(const Lowering& low, Kind kind) {
  if (kind == Kind::colour) return ir::colour_names();
  std::vector<std::string> names;
  if (kind == Kind::species) {
    names = low.model.names_of(Declaration::What::species);
    names.insert(names.end(), {"empty", "outside"});
    return names;
  }
  for (const ir::NamedDirection& direction : ir::named_directions) {
    names.insert(names.end(), {std::string(direction.name), std::string(direction.long_name)});
  }
  return names;
}

Value named(Lowering& low, const std::string& name, Kind kind, const Expr& written) {
  ir::Builder& code = low.code;
  if (kind == Kind::colour) {
    if (const auto colour = ir::parse_colour(name)) return make(code, kind, {code.whole(*colour)});
  } else if (kind == Kind::direction) {
    if (const auto offset = ir::direction_named(name)) return direction(code, offset->dx, offset->dy);
    if (name == "nobody") return missing(code, kind);
  } else if (name == "empty") {
    return empty_species(low);
  } else if (name == "self" || name == "outside") {
    return make(code, kind,
                {name == "self" ? species_of(low, low.viewer(written.span, name)) : code.whole(ir::outside)});
  } else if (const Declaration* species = low.model.find(name, Declaration::What::species)) {
    return make(code, kind, {code.whole(species->index)});
  }
  std::string hint = kind == Kind::colour ? "use a CSS name such as gold, or \"#rrggbb\"" : "";
  if (low.model.names.contains(name) && !low.model.find(name, Declaration::What::species)) {
    hint = hint_to_read(name);
  } else {
    hint = did_you_mean(name, names_for(low, kind), hint);
  }
  refuse(written.span, fmt::format("'{}' is not {}", name, describe(kind)), hint);
}

// A text that is not known to be one of a few is matched against every name, and is nil if it is none of them.
Value from_text(Lowering& low, const Value& text, Kind kind, const Expr& written) {
  ir::Builder& code = low.code;
  std::vector<Word> choices = text.choices;
  if (choices.empty() && kind == Kind::colour) {
    const Reg colour = code.data(ir::DataOp::to_colour, text.reg());
    return nil_with(code, text,
                    nil_if(code, code.equal(colour, -1), make(code, kind, {code.clamp(colour, {0, 0xffffff})})));
  }
  std::optional<Value> result;
  if (choices.empty()) {
    for (const std::string& name : names_for(low, kind)) choices.push_back(low.model.intern(name));
    result = missing(code, kind);
  }
  for (const Word choice : choices) {
    const Value meant = named(low, low.program.data[choice].text, kind, written);
    result = result ? either(low, code.equal(text.reg(), choice), meant, *result, written) : meant;
  }
  return nil_with(code, text, *result);
}

Value data_list(Lowering& low, const Value& any) {
  ir::Builder& code = low.code;
  const Value length = number(code, code.data(ir::DataOp::length, any.reg()));
  const auto item_at = [&low, any](Reg place) {
    return Item{from_handle(low, low.code.data(ir::DataOp::at, any.reg(), place)), low.code.flag(true)};
  };
  const Reg places = floored(low, length, ir::slot_range);
  return nil_if(code, is_absent(code, length),
                list_of(code, {.form = List::Form::computed, .places = places, .item_at = item_at}));
}

std::optional<Value> from_any(Lowering& low, Value any, Kind kind) {
  ir::Builder& code = low.code;
  switch (kind) {
    case Kind::number: return nil_if(code, code.flag(false), number(code, code.data(ir::DataOp::to_number, any.reg())));
    case Kind::truth: return nil_with(code, any, truth(code, is_true(code, any)));
    case Kind::list: return data_list(low, any);
    case Kind::text:
    case Kind::record: any.kind = kind; return any;
    default: return std::nullopt;
  }
}

Value from_nothing(ir::Builder& code, const Value& value, Kind kind) {
  Value result = missing(code, kind);
  const Reg falseness = is_false(code, value);
  if (kind == Kind::truth || kind == Kind::any) {
    result.absent = code.invert(falseness);
    if (kind == Kind::any) result.parts[0] = code.mul(falseness, code.whole(ir::DataPool::false_handle));
  } else if (!code.is(falseness, 0)) {
    result.is_false = falseness;
  }
  return result;
}

}  // namespace

std::optional<Kind> common_kind(Kind a, Kind b) {
  if (b < a) std::swap(a, b);
  if (a == b || a == Kind::nil) return b;
  if (b == Kind::never || (a == Kind::direction && b == Kind::spot)) return a;
  if (b == Kind::text && a == Kind::spot) return Kind::direction;
  if (b == Kind::vector && a == Kind::direction) return b;
  if (a == Kind::region && b == Kind::list) return b;
  if (b == Kind::text && a == Kind::vector) return a;
  if ((b == Kind::text || b == Kind::any) && is_named_by_text(a)) return a;
  if (a == Kind::any && b == Kind::list) return b;
  return b == Kind::any && a != Kind::spot ? std::optional(b) : std::nullopt;
}

std::string hint_to_read(std::string_view name) {
  return fmt::format("a text is never a variable; read one with [field, {}]", name);
}

void refuse_kind(const Lowering& low, const Value& value, std::string_view wanted, const Expr& written) {
  if (value.kind == Kind::mixed) {
    const bool of_lists = value.mixture[0] == value.mixture[1];
    Diagnostic mistake{value.origin->span,
                       of_lists ? "the branches give lists of different types, but the value is used"
                                : fmt::format("one branch gives {} and another {}, but the value is used",
                                              describe(value.mixture[0]), describe(value.mixture[1])),
                       "give every branch the same type, or nil"};
    if (value.origin != &written) mistake.notes.push_back({written.span, "it is used here"});
    throw InputError({mistake});
  }
  std::string hint;
  if (const Operator* row = find_operator(low.asker)) hint = fmt::format("for example {}", row->example);
  const bool wants_number = wanted == describe(Kind::number);
  if (value.kind == Kind::species && wants_number) hint = fmt::format("count them with (count {})", to_text(written));
  if (value.kind == Kind::truth && wants_number) hint = "turn it into one with (if CONDITION 1 0)";
  if (value.kind == Kind::list && wants_number) hint = "use 'sum', 'length' or 'at' on the list";
  if (value.kind == Kind::species && wanted.find("direction") != std::string_view::npos)
    hint = fmt::format("find one with (find {})", to_text(written));
  if (value.kind == Kind::spot && wanted.starts_with(describe(Kind::species)))
    hint = "(look SPOT) gives the species that stands there";
  if (value.kind == Kind::list && low.asker == "with") hint = "'with-each' takes a list";
  if (value.kind == Kind::species && (low.asker == "around" || low.asker == "best") && !wants_number)
    hint = fmt::format("write (find-all {} anywhere), or leave out 'anywhere' for the neighbours", to_text(written));
  if (value.kind == Kind::spot && low.asker == "count")
    hint = "'length' counts a list, and (look SPOT) gives a species";
  if (value.kind == Kind::spot && (low.asker == "steps-to" || low.asker == "way-to"))
    hint = "a way leads to a species, so give the goal one of its own";
  if (value.kind == Kind::spot && wanted == describe(Kind::vector))
    hint = "(to SPOT) gives the vector that leads there";
  if (value.kind == Kind::vector && wants_number) hint = "use 'distance', 'dx', 'dy' or 'angle' on the vector";
  if (const auto hidden = ir::direction_named(written.text);
      hidden && written.kind == Expr::Kind::name && value.kind != Kind::direction) {
    hint = fmt::format("'{}' is a name of your own here, which hides the direction; rename it, or write (offset {} {})",
                       written.text, hidden->dx, hidden->dy);
  }
  if (written.kind == Expr::Kind::text && low.model.names.contains(written.text)) {
    hint = hint_to_read(written.text);
  }
  refuse(written.span, fmt::format("'{}' needs {}, and this is {}", low.asker, wanted, describe(value.kind)), hint);
}

Value convert(Lowering& low, const Value& value, Kind kind, const Expr& written) {
  ir::Builder& code = low.code;
  if (value.kind == kind) return value;
  if (value.kind == Kind::nil) return from_nothing(code, value, kind);
  if (kind == Kind::any) {
    Value any = make(code, kind, {to_handle(low, value, written)});
    any.absent = is_nil(code, value);
    any.optional = true;
    return any;
  }
  const bool is_text = value.kind == Kind::text || value.kind == Kind::any;
  if (is_text && is_named_by_text(kind)) return from_text(low, value, kind, written);
  if (kind == Kind::spot && (is_text || value.kind == Kind::direction)) {
    return spot_toward(low, convert(low, value, Kind::direction, written), written.span);
  }
  if (kind == Kind::direction && value.kind == Kind::spot) return direction_to(low, value, written.span);
  if (kind == Kind::vector && (is_text || value.kind == Kind::direction))
    return as_vector(code, convert(low, value, Kind::direction, written));
  if (value.kind == Kind::vector && kind == Kind::direction) return nearest_offset(code, value);
  if (value.kind == Kind::vector && kind == Kind::spot) {
    return is_exact_viewer(low) ? point_at(low, value, written)
                                : spot_toward(low, nearest_offset(code, value), written.span);
  }
  if (value.kind == Kind::region && kind == Kind::list) return occupants_in(low, value, written);
  if (kind == Kind::list && value.kind == Kind::text) {
    if (Value list = where_from(low, value, written); list.kind == kind) return list;
  }
  if (value.kind == Kind::any) {
    if (auto result = from_any(low, value, kind)) return *std::move(result);
  }
  refuse_kind(low, value, kind == Kind::spot ? "a direction or a spot" : describe(kind), written);
}

Reg floored(Lowering& low, const Value& value, Range range) { return low.code.to_whole(value.reg(), range); }

Word constant_whole(Lowering& low, const Expr& expr, std::string_view what, Range allowed) {
  const Value value = convert(low, low.constant(expr, what), Kind::number, expr);
  const double real = ir::real_of(*low.code.known(real_of(low.code, value)));
  if (std::floor(real) >= static_cast<double>(allowed.lo) && std::floor(real) <= static_cast<double>(allowed.hi)) {
    return static_cast<Word>(std::floor(real));
  }
  refuse(expr.span, fmt::format("{} is from {} to {}, and this is {}", what, allowed.lo, allowed.hi,
                                std::isnan(real) ? "nil" : ir::to_plain_text(ir::Datum::of_number(real))));
}

Value empty_species(Lowering& low) {
  const auto& layers = low.program.layers;
  return make(low.code, Kind::species,
              {low.code.whole(layers.size() == 1 ? layers[0].background : ir::any_background)});
}

}  // namespace gridrule::check
