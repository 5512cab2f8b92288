#include <array>
#include <numbers>

#include "dsl/check/operators/operators.hpp"
#include "dsl/check/values/arithmetic.hpp"
#include "dsl/check/values/convert.hpp"

namespace gridrule::check {
namespace {

Value number_or_vector(const Call& call, std::size_t index) {
  const Value value = call.value(index);
  if (value.kind == Kind::spot) refuse_kind(call.low, value, describe(Kind::vector), call[index]);
  return value.kind == Kind::nil
             ? value
             : convert(call.low, value, is_like_vector(value) ? Kind::vector : Kind::number, call[index]);
}

template <Combine With>
Value from_the_left(const Call& call) {
  const bool is_sum = With == add || With == subtract;
  Value result = With == modulo ? call.number(0) : number_or_vector(call, 0);
  for (std::size_t i = 1; i < call.size(); ++i) {
    const Value next = With == modulo ? call.number(i) : number_or_vector(call, i);
    const bool was_vector = result.kind == Kind::vector;
    const bool is_vector = next.kind == Kind::vector;
    const bool takes_vector =
        is_sum ? was_vector || (is_vector && result.kind == Kind::nil) : With == multiply && !was_vector && is_vector;
    if (result.kind == Kind::nil)
      result = convert(call.low, result, is_sum && takes_vector ? Kind::vector : Kind::number, call[0]);
    result = With(call.code, result, convert(call.low, next, takes_vector ? Kind::vector : Kind::number, call[i]));
  }
  return result.kind == Kind::nil ? missing(call.code, Kind::number) : result;
}

Value lower_add(const Call& call) { return call.size() == 0 ? number(call.code, 0.0) : from_the_left<add>(call); }

Value lower_multiply(const Call& call) {
  return call.size() == 0 ? number(call.code, 1.0) : from_the_left<multiply>(call);
}

Value negated(ir::Builder& code, const Value& value) {
  if (value.kind == Kind::vector) return multiply(code, value, number(code, -1.0));
  const bool avoids_zero = !code.is_real(value.reg()) && !code.range(value.reg()).holds(0);
  return avoids_zero ? subtract(code, number(code, 0.0), value) : apply(code, Op::negate, value);
}

Value lower_subtract(const Call& call) {
  return call.size() == 1 ? negated(call.code, from_the_left<subtract>(call)) : from_the_left<subtract>(call);
}

Value lower_divide(const Call& call) {
  return call.size() == 1 ? divide(call.code, number(call.code, 1.0), call.number(0)) : from_the_left<divide>(call);
}

Value lower_pow(const Call& call) {
  const Value base = call.number(0);
  const Value exponent = call.number(1);
  const bool squares = call.code.is(exponent.reg(), 2) && call.code.is(is_absent(call.code, exponent), 0);
  return squares ? multiply(call.code, base, base) : apply(call.code, Op::pow, base, exponent);
}

Value lower_atan2(const Call& call) {
  const Value y = call.number(0);
  return apply(call.code, Op::atan2, y, call.number(1));
}

template <Op Real>
Value function(const Call& call) {
  Value result = apply(call.code, Real, call.number(0));
  result.optional = result.optional || Real == Op::sqrt || Real == Op::log;
  return result;
}

template <Op Real>
Value rounding(const Call& call) {
  const Value value = call.number(0);
  return call.code.is_real(value.reg()) ? apply(call.code, Real, value) : value;
}

Value lower_ceil(const Call& call) {
  ir::Builder& code = call.code;
  const Value value = call.number(0);
  return code.is_real(value.reg()) ? apply(code, Op::negate, apply(code, Op::floor, apply(code, Op::negate, value)))
                                   : value;
}

Value lower_abs(const Call& call) {
  ir::Builder& code = call.code;
  const Value value = call.number(0);
  if (code.is_real(value.reg())) return apply(code, Op::abs, value);
  const Value zero = number(code, 0.0);
  return greatest(code, greatest(code, value, subtract(code, zero, value)), zero);
}

Value lower_clamp(const Call& call) {
  const Value value = call.number(0);
  const Value raised = greatest(call.code, value, call.number(1));
  return least(call.code, raised, call.number(2));
}

Value lower_tan(const Call& call) {
  const Value angle = call.number(0);
  return divide(call.code, apply(call.code, Op::sin, angle), apply(call.code, Op::cos, angle));
}

constexpr auto number_rows = std::to_array<Operator>({
    {"+ add", takes(arg::zero_or_more(arg::number)), Effect::none, "The sum of numbers or of vectors, from the left.",
     "(+ energy 1)", lower_add},
    {"- sub", takes(arg::one_or_more(arg::number)), Effect::none, "The first minus the rest; one alone, negated.",
     "(- energy 0.2)", lower_subtract},
    {"* mul", takes(arg::zero_or_more(arg::number)), Effect::none,
     "The product, from the left. One of them may be a vector.", "(* 2 energy)", lower_multiply},
    {"/ div", takes(arg::one_or_more(arg::number)), Effect::none,
     "The first divided by the rest. (/ 0 0) is nil and (/ 1 0) is infinite.", "(/ energy 2)", lower_divide},
    {"mod", takes(arg::number, arg::number("DIVISOR")), Effect::none, "The remainder, with the sign of the divisor.",
     "(mod (step) 10)", from_the_left<modulo>},
    {"pow", takes(arg::number("BASE"), arg::number("EXPONENT")), Effect::none, "A power.", "(pow energy 1.5)",
     lower_pow},
    {"sqrt", takes(arg::number), Effect::none, "The square root; nil below 0.", "(sqrt energy)", function<Op::sqrt>},
    {"exp", takes(arg::number), Effect::none, "e to that power.", "(exp (- energy))", function<Op::exp>},
    {"log", takes(arg::number), Effect::none, "The natural logarithm; nil below 0.", "(log energy)", function<Op::log>},
    {"abs", takes(arg::number), Effect::none, "The number without its sign.", "(abs (- energy 5))", lower_abs},
    {"floor", takes(arg::number), Effect::none, "Rounds down.", "(floor energy)", rounding<Op::floor>},
    {"ceil", takes(arg::number), Effect::none, "Rounds up.", "(ceil energy)", lower_ceil},
    {"round", takes(arg::number), Effect::none, "The nearest whole number; halves go away from zero.", "(round energy)",
     rounding<Op::round>},
    {"clamp", takes(arg::number, arg::number("LO"), arg::number("HI")), Effect::none,
     "The number, kept between two others.", "(clamp energy 0 10)", lower_clamp},
    {"sin", takes(arg::number("RADIANS")), Effect::none, "The sine.", "(sin (/ (step) 10))", function<Op::sin>},
    {"cos", takes(arg::number("RADIANS")), Effect::none, "The cosine.", "(cos (/ (step) 10))", function<Op::cos>},
    {"tan", takes(arg::number("RADIANS")), Effect::none, "The sine divided by the cosine.", "(tan (/ pi 4))",
     lower_tan},
    {"atan2", takes(arg::number("Y"), arg::number("X")), Effect::none,
     "The angle of a point, in radians from -pi to pi.", "(atan2 (dy heading) (dx heading))", lower_atan2},
    {"pi", takes(), Effect::none, "3.14159...; the name needs no brackets.", "(* 2 (pi))",
     [](const Call& call) { return number(call.code, std::numbers::pi); }},
});

}  // namespace

std::span<const Operator> number_operators() { return number_rows; }

}  // namespace gridrule::check
