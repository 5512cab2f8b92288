#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "dsl/check/operators/operators.hpp"
#include "dsl/check/values/arithmetic.hpp"
#include "dsl/check/values/convert.hpp"
#include "dsl/check/values/merge.hpp"
#include "dsl/check/view/lacks.hpp"
#include "dsl/ir/colour.hpp"

namespace gridrule::check {
namespace {

using ir::DataOp;
using ir::Datum;

Datum quoted(const Expr& expr) {
  switch (expr.kind) {
    case Expr::Kind::nil: return {};
    case Expr::Kind::truth: return Datum::of_truth(expr.number != 0);
    case Expr::Kind::number: return Datum::of_number(expr.number);
    case Expr::Kind::text:
    case Expr::Kind::name: return Datum::of_text(expr.text);
    case Expr::Kind::record: {
      std::map<std::string, Datum> entries;
      for (std::size_t i = 0; i + 1 < expr.items.size(); i += 2)
        entries[expr.items[i].text] = quoted(expr.items[i + 1]);
      return Datum::of_record(std::move(entries));
    }
    default: break;
  }
  Datum list{.kind = Datum::Kind::list};
  if (expr.kind == Expr::Kind::call) list.items.push_back(Datum::of_text(expr.text));
  for (const Expr& item : expr.items) list.items.push_back(quoted(item));
  return list;
}

Value variable_named(Lowering& low, const std::string& name, const Span& span, bool may_be_missing) {
  const auto is_local = [&] {
    for (const Local* local = low.locals.get(); local != nullptr; local = local->outer.get()) {
      if (local->name == name) return true;
    }
    return false;
  };
  // A record stands in for the occupant, so a key that it lacks is missing, whatever else has that name.
  const bool shared = low.model.find(name, Declaration::What::global) != nullptr ||
                      low.model.find(name, Declaration::What::param) != nullptr;
  if (low.record && !shared && !is_local())
    return record_entry(low, *low.record, low.code.whole(low.model.intern(name)));
  if (auto value = low.look_up(name, span)) return *std::move(value);
  if (!may_be_missing) low.refuse_name(name, span);
  return nil(low.code);
}

Value variable(const Call& call, std::size_t index, bool may_be_missing) {
  Lowering& low = call.low;
  const Expr& written = call[index];
  if (written.kind == Expr::Kind::name) return variable_named(low, written.text, written.span, may_be_missing);
  const Value name = call.as(Kind::text, index);
  if (name.choices.empty() && low.record) return nil_with(call.code, name, record_entry(low, *low.record, name.reg()));
  if (name.choices.empty()) {
    refuse(written.span, "the name of a variable must be one of a few that are known before the run",
           "choose between names with 'if' or 'cond'");
  }
  std::optional<Value> result;
  for (const Word choice : name.choices) {
    const Value value = variable_named(low, low.program.data[choice].text, written.span, may_be_missing);
    result = result ? either(low, call.code.equal(name.reg(), choice), value, *result, call.expr) : value;
  }
  return nil_with(call.code, name, *result);
}

Value lower_field(const Call& call) {
  if (call.size() == 1) return variable(call, 0, false);
  Value value = excusing_nil(call.low, [&] { return variable(call, 0, true); }).value;
  Value result = branch(
      call.low, is_nil(call.code, value), [&] { return call.low.lower(call[1]); }, [&] { return value; }, call.expr);
  result.optional = result.optional || call.low.record;
  return result;
}

Value text_from(Lowering& low, Reg handle) {
  const auto known = low.code.known(handle);
  return known ? known_text(low.code, *known) : make(low.code, Kind::text, {handle});
}

Value joined_text(const Call& call, const std::function<Value(std::size_t)>& part) {
  Lowering& low = call.low;
  const Reg separator = to_handle(low, call.as(Kind::text, 0), call[0]);
  const Reg nothing = call.code.whole(low.model.intern(""));
  Reg text = nothing;
  for (std::size_t i = 1; i < call.size(); ++i) {
    if (i > 1 && separator != nothing) text = call.code.data(DataOp::concat, text, separator);
    text = call.code.data(DataOp::concat, text, to_handle(low, part(i), call[i]));
  }
  return text_from(low, text);
}

Value lower_lower(const Call& call) {
  const Value text = call.as(Kind::text, 0);
  const Reg lowered = call.code.data(DataOp::lower, text.reg());
  return call.code.is(lowered, ir::DataPool::nil_handle) ? missing(call.code, Kind::text)
                                                         : nil_with(call.code, text, text_from(call.low, lowered));
}

Reg channel(const Call& call, const Value& amount) {
  return call.code.to_whole(call.code.is_real(amount.reg()) ? call.code.pure(Op::round, amount.reg()) : amount.reg(),
                            {0, 255});
}

Value colour_of(const Call& call, const std::function<Value(int)>& amount) {
  ir::Builder& code = call.code;
  Value colour = make(code, Kind::colour, {code.whole(0)});
  for (int index = 0; index < 3; ++index) {
    const Value part = amount(index);
    colour.parts[0] = code.add(code.mul(colour.reg(), code.whole(256)), channel(call, part));
    colour = nil_with(code, part, colour);
  }
  return colour;
}

Value share(const Call& call, std::size_t index) {
  return least(call.code, greatest(call.code, call.number(index), number(call.code, 0.0)), number(call.code, 1.0));
}

Value lower_ramp(const Call& call) {
  ir::Builder& code = call.code;
  const Value name = convert(call.low, call.low.constant(call[0], "a ramp's name"), Kind::text, call[0]);
  const std::string text = call.low.program.data[*code.known(name.reg())].text;
  const auto colours = ir::ramp_colours(text);
  if (!colours) {
    refuse(undeclared(
        call[0].span, "there is no ramp", text,
        did_you_mean(text, ir::ramp_names(), fmt::format("the ramps are {}", fmt::join(ir::ramp_names(), ", ")))));
  }
  const Value place = multiply(code, share(call, 1), number(code, 255.0));
  const int table = code.add_table({.entries = {colours->begin(), colours->end()}});
  return nil_with(code, place, make(code, Kind::colour, {code.lookup(table, channel(call, place))}));
}

Value lower_mix(const Call& call) {
  ir::Builder& code = call.code;
  const Value from = call.as(Kind::colour, 0);
  const Value to = call.as(Kind::colour, 1);
  const Value way = share(call, 2);
  return colour_of(call, [&](int index) {
    const auto part = [&](const Value& colour) {
      const Reg shifted = code.pure(Op::shift_right, colour.reg(), code.whole(16 - Word{8} * index));
      return nil_with(code, colour, number(code, code.both(shifted, code.whole(255))));
    };
    const Value start = part(from);
    return add(code, start, multiply(code, subtract(code, part(to), start), way));
  });
}

constexpr auto data_rows = std::to_array<Operator>({
    {"field basic.Field", takes(arg::variable, arg::optional(arg::value("DEFAULT"))), Effect::none,
     "Any variable, or a record's entry, by name; DEFAULT if it is missing.", "(field energy 0)", lower_field},
    {"value basic.Value", takes(arg::quoted), Effect::none, "X as data, not evaluated.", "(value \"happy\")",
     [](const Call& call) { return from_datum(call.low, quoted(call[0])); }},
    {"concat string.Concat", takes(arg::value("SEPARATOR"), arg::zero_or_more(arg::value("X"))), Effect::none,
     "The values as one text, with the separator between them.", "(concat \" \" self energy)",
     [](const Call& call) { return joined_text(call, [&](std::size_t i) { return call.value(i); }); }},
    {"string.Concat_Fields", takes(arg::value("SEPARATOR"), arg::zero_or_more(arg::variable)), Effect::none,
     "The named variables as one text.", "(string.Concat_Fields \", \" \"energy\" \"heading\")",
     [](const Call& call) { return joined_text(call, [&](std::size_t i) { return variable(call, i, false); }); }},
    {"lower string.Lower", takes(arg::value("TEXT")), Effect::none, "The text in lower case.", "(lower \"FOX\")",
     lower_lower},
    {"rgb", takes(arg::number("RED"), arg::number("GREEN"), arg::number("BLUE")), Effect::none,
     "A colour; each part is clamped to 0 to 255.", "(rgb 255 (* energy 10) 0)",
     [](const Call& call) { return colour_of(call, [&](int index) { return call.number(index); }); }},
    {"ramp", takes(arg::value("NAME"), arg::number("T")), Effect::none,
     "The colour at T, from 0 to 1, on viridis, magma, inferno, plasma, turbo, rainbow or grey.",
     "(ramp \"viridis\" (/ energy 20))", lower_ramp},
    {"mix", takes(arg::value("COLOUR"), arg::value("COLOUR"), arg::number("T")), Effect::none,
     "The colour T of the way, from 0 to 1, from the first to the second.", "(mix \"black\" \"gold\" (/ energy 20))",
     lower_mix},
});

}  // namespace

std::span<const Operator> data_operators() { return data_rows; }

}  // namespace gridrule::check
