#include <array>
#include <numbers>

#include "dsl/check/operators/operators.hpp"
#include "dsl/check/values/arithmetic.hpp"
#include "dsl/check/values/convert.hpp"

namespace gridrule::check {
namespace {

Value unit(const Call& call) { return number(call.code, call.low.draw_unit()); }

Value lower_random(const Call& call) {
  ir::Builder& code = call.code;
  if (call.size() == 0) return unit(call);
  if (call.size() == 1) refuse(call.expr.span, "'random' takes no arguments, or both ends", "write (random 0 HI)");
  const Value lo = call.number(0);
  const Value width = subtract(code, call.number(1), lo);
  return add(code, lo, multiply(code, width, unit(call)));
}

Value lower_random_int(const Call& call) {
  ir::Builder& code = call.code;
  constexpr Range ends{exact_numbers.lo / 4, exact_numbers.hi / 4};
  const Value lo = call.number(0);
  const Value hi = call.number(1);
  const Reg first = floored(call.low, lo, ends);
  const Reg count =
      code.pure(Op::max, code.add(code.sub(floored(call.low, hi, ends), first), code.whole(1)), code.whole(0));
  Value drawn =
      nil_if(code, code.equal(count, 0), number(code, code.add(first, code.pure(Op::below, call.low.draw(), count))));
  drawn.optional = false;
  return nil_with(code, lo, nil_with(code, hi, drawn));
}

// Box and Muller's transform.
Value lower_normal(const Call& call) {
  ir::Builder& code = call.code;
  const Value mean = call.number(0);
  const Value spread = call.number(1);
  const Value logarithm = apply(code, Op::log, subtract(code, number(code, 1.0), unit(call)));
  const Value radius = apply(code, Op::sqrt, multiply(code, number(code, -2.0), logarithm));
  const Value cosine = apply(code, Op::cos, multiply(code, number(code, 2 * std::numbers::pi), unit(call)));
  return add(code, mean, multiply(code, spread, multiply(code, radius, cosine)));
}

Value lower_chance(const Call& call) {
  const Reg probability = real_of(call.code, call.number(0));
  return truth(call.code, call.code.pure(Op::real_less, unit(call).reg(), probability));
}

Value lower_exponential(const Call& call) {
  ir::Builder& code = call.code;
  const Value mean = call.number(0);
  const Value logarithm = apply(code, Op::log, subtract(code, number(code, 1.0), unit(call)));
  return nil_if(code, code.pure(Op::real_less, real_of(code, mean), code.real(0)),
                multiply(code, mean, subtract(code, number(code, 0.0), logarithm)));
}

template <ir::Service Distribution>
Value count_from(const Call& call) {
  std::vector<Reg> operands{Reg::none};
  for (std::size_t i = 0; i < call.size(); ++i) operands.push_back(real_of(call.code, call.number(i)));
  operands[0] = call.low.draw();
  return number(call.code, call.code.call(Distribution, operands, {.type = ir::Type::real}));
}

Value lower_pick(const Call& call) {
  Lowering& low = call.low;
  ir::Builder& code = call.code;
  if (is_stream(low, call[0])) return pick(low, stream_of(low, call[0], call.expr), call.expr);
  const Value list = call.as(Kind::list, 0);
  if (!list.list->dense) return pick(low, items_of(low, list, call.expr), call.expr);
  return item_by_index(low, list, code.pure(Op::below, low.draw(), list.list->places), call.expr);
}

constexpr auto chance_rows = std::to_array<Operator>({
    {"random", takes(arg::optional(arg::pair("LO HI", arg::number, arg::number))), Effect::chance,
     "A uniform number from LO up to HI, or from 0 up to 1.", "(random 3 7)", lower_random},
    {"random-int", takes(arg::number("LO"), arg::number("HI")), Effect::chance,
     "A uniform whole number, both ends included; nil if HI is below LO.", "(random-int 1 6)", lower_random_int},
    {"normal", takes(arg::number("MEAN"), arg::number("SD")), Effect::chance, "A number from the bell curve.",
     "(normal energy 0.1)", lower_normal},
    {"exponential", takes(arg::number("MEAN")), Effect::chance,
     "A waiting time with that mean; nil if that is below 0.", "(exponential 5)", lower_exponential},
    {"poisson", takes(arg::number("MEAN")), Effect::chance,
     "How many rare events happen, given their mean; nil if that is below 0.", "(poisson 2)",
     count_from<ir::Service::poisson>},
    {"binomial", takes(arg::number("N"), arg::probability), Effect::chance,
     "How many of N tries succeed, each with that probability.", "(binomial 10 0.3)",
     count_from<ir::Service::binomial>},
    {"chance", takes(arg::probability), Effect::chance, "True with that probability.", "(chance 0.05)", lower_chance},
    {"pick", takes(arg::list), Effect::chance, "One item at random; nil for an empty list.", "(pick (neighbours))",
     lower_pick},
});

}  // namespace

std::span<const Operator> chance_operators() { return chance_rows; }

}  // namespace gridrule::check
