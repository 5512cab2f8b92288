// One number from a list of them.
#include <fmt/format.h>

#include <limits>

#include "dsl/check/operators/operators.hpp"
#include "dsl/check/values/arithmetic.hpp"
#include "dsl/check/values/convert.hpp"
#include "dsl/check/values/lists.hpp"
#include "dsl/check/values/merge.hpp"
#include "dsl/check/values/stored.hpp"
#include "dsl/check/view/points.hpp"

namespace gridrule::check {
namespace {

struct Folded {
  Value result;
  Reg count = Reg::none;
};

// Combines a list's numbers from the left. `neutral` changes no result.
Folded fold(const Call& call, Combine combine, double neutral) {
  Lowering& low = call.low;
  ir::Builder& code = call.code;
  const Stream items = stream_of(low, call[0], call.expr);
  const ir::Var count = code.variable(code.whole(0), {0, items.most});
  const ir::Var running = code.variable(code.real(neutral));
  std::optional<Value> so_far;

  const ir::Var any_nil = code.variable(code.flag(false), ir::flag_range);
  const std::array<ir::Var, 2> vector_sum{code.variable(code.real(0)), code.variable(code.real(0))};
  bool of_vectors = false;
  items.each([&](const Item& item) {
    const Temporarily name(low.asker, call.expr.text);
    if (combine == add && is_like_vector(item.value)) {
      of_vectors = true;
      const Value term = convert(low, item.value, Kind::vector, call[0]);
      for (std::size_t i = 0; i < 2; ++i) {
        const Reg part = code.select(item.present, term.parts.at(i), code.real(0));
        code.set(vector_sum.at(i), code.pure(Op::real_add, code.get(vector_sum.at(i)), part));
      }
      code.set(any_nil, code.either(code.get(any_nil), code.both(item.present, term.absent)));
      return code.increase(count, item.present);
    }
    const Value term =
        either(low, item.present, convert(low, item.value, Kind::number, call[0]), number(code, neutral), call.expr);
    code.increase(count, item.present);
    if (items.unrolled) {
      so_far = so_far ? combine(code, *so_far, term) : term;
    } else {
      code.set(running, real_of(code, combine(code, number(code, code.get(running)), term)));
    }
  });
  Value result = so_far.value_or(number(code, items.unrolled ? code.real(neutral) : code.get(running)));
  if (of_vectors)
    result = nil_if(code, code.get(any_nil), vector_of(code, {code.get(vector_sum[0]), code.get(vector_sum[1])}));
  result.optional = false;
  return {nil_with(code, items.source, result), code.get(count)};
}

Value lower_mean(const Call& call) {
  const Folded total = fold(call, add, 0);
  const Reg is_empty = total.result.kind == Kind::vector ? call.code.equal(total.count, 0) : call.code.flag(false);
  return nil_if(call.code, is_empty, divide(call.code, total.result, number(call.code, total.count)));
}

template <Combine With>
Value extreme(const Call& call) {
  ir::Builder& code = call.code;
  if (call.size() == 1) {
    const double infinity = std::numeric_limits<double>::infinity();
    const Folded found = fold(call, With, With == least ? infinity : -infinity);
    return nil_if(code, code.equal(found.count, 0), found.result);
  }
  Value result = call.number(0);
  for (std::size_t i = 1; i < call.size(); ++i) result = With(code, result, call.number(i));
  return result;
}

// The numbers, kept to be gone through again. It is nil if one of them is.
Value kept_numbers(const Call& call, bool sorted) {
  Lowering& low = call.low;
  ir::Builder& code = call.code;
  const Stream items = stream_of(low, call[0], call.expr);
  const ir::Var any_nil = code.variable(code.flag(false), ir::flag_range);
  ListWriter writer(low, call.expr);
  items.each([&](const Item& item) {
    const Temporarily name(low.asker, call.expr.text);
    const Value value = convert(low, item.value, Kind::number, call[0]);
    code.set(any_nil, code.either(code.get(any_nil), code.both(item.present, is_absent(code, value))));
    const Reg real = real_of(code, value);
    code.when(item.present, [&] { writer.append(number(code, real), real); });
  });
  if (sorted) writer.sort_by_score();
  return nil_if(code, code.get(any_nil), nil_with(code, items.source, writer.finish()));
}

Value number_at(const Call& call, const Value& numbers, Reg index) {
  return convert(call.low, item_by_index(call.low, numbers, index, call.expr), Kind::number, call[0]);
}

Value lower_sd(const Call& call) {
  ir::Builder& code = call.code;
  const Value numbers = kept_numbers(call, false);
  const Reg count = numbers.list->places;
  const auto sum_of = [&](const std::function<Value(const Value&)>& term) {
    const ir::Var sum = code.variable(code.real(0));
    code.repeat(count, [&](Reg index) {
      code.set(sum, real_of(code, add(code, number(code, code.get(sum)), term(number_at(call, numbers, index)))));
    });
    return number(code, code.get(sum));
  };
  const Value mean = divide(code, sum_of([](const Value& each) { return each; }), number(code, count));
  const Value squares =
      sum_of([&](const Value& each) { return multiply(code, subtract(code, each, mean), subtract(code, each, mean)); });
  const Value variance = divide(code, squares, number(code, code.sub(count, code.whole(1))));
  return nil_if(code, code.less(count, code.whole(2)), apply(code, Op::sqrt, variance));
}

Value lower_median(const Call& call) {
  ir::Builder& code = call.code;
  const Value numbers = kept_numbers(call, true);
  const auto half = [&](Word less) {
    return number_at(call, numbers,
                     code.pure(Op::div, code.sub(numbers.list->places, code.whole(less)), code.whole(2)));
  };
  const Value lower = half(1);
  return divide(code, add(code, lower, half(0)), number(code, 2.0));
}

Value lower_quantile(const Call& call) {
  ir::Builder& code = call.code;
  const Value numbers = kept_numbers(call, true);
  const Value share = call.number(1);
  const Reg q = real_of(code, share);
  call.low.fail_if(code.either(code.pure(Op::real_less, q, code.real(0)), code.pure(Op::real_less, code.real(1), q)),
                   {call[1].span, "a quantile is from 0 to 1, and this is {}", "write 0.9 for the 90th percentile"}, q);
  const Reg last = code.sub(numbers.list->places, code.whole(1));
  const Value place = multiply(code, number(code, last), share);
  const Reg index = floored(call.low, place, {0, exact_numbers.hi / 2});
  const Value below = number_at(call, numbers, index);
  const Value above = number_at(call, numbers, code.pure(Op::min, code.add(index, code.whole(1)), last));
  const Value gap = subtract(code, above, below);
  const Value part = subtract(code, place, number(code, index));
  // From the nearer end, as NumPy does.
  const Value from_above = subtract(code, above, multiply(code, gap, subtract(code, number(code, 1.0), part)));
  return either(call.low, code.pure(Op::real_less, real_of(code, part), code.real(0.5)),
                add(code, below, multiply(code, gap, part)), from_above, call.expr);
}

constexpr auto statistics_rows = std::to_array<Operator>({
    {"sum", takes(arg::list), Effect::none, "The sum of numbers or vectors, from the left.", "(sum (around energy))",
     [](const Call& call) { return fold(call, add, 0).result; }},
    {"mean", takes(arg::list), Effect::none, "The average; nil for an empty list.", "(mean (around energy anywhere))",
     lower_mean},
    {"min", takes(arg::one_or_more(arg::value("LIST or NUMBER"))), Effect::none, "The least; nil for an empty list.",
     "(min energy 20)", extreme<least>},
    {"max", takes(arg::one_or_more(arg::value("LIST or NUMBER"))), Effect::none, "The greatest; nil for an empty list.",
     "(max (around energy))", extreme<greatest>},
    {"sd", takes(arg::list), Effect::none, "The standard deviation, dividing by n - 1; nil for fewer than two.",
     "(sd (around energy anywhere))", lower_sd},
    {"median", takes(arg::list), Effect::none,
     "The middle number, or the mean of the middle two; nil for an empty list.", "(median (around energy))",
     lower_median},
    {"quantile", takes(arg::list, arg::number("Q")), Effect::none,
     "The number that is Q of the way, from 0 to 1, through the sorted list; between two items, in proportion.",
     "(quantile (around energy anywhere) 0.9)", lower_quantile},
});

}  // namespace

std::span<const Operator> statistics_operators() { return statistics_rows; }

}  // namespace gridrule::check
