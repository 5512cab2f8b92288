#include <algorithm>
#include <array>
#include <ranges>

#include "dsl/check/operators/operators.hpp"
#include "dsl/check/values/convert.hpp"
#include "dsl/check/values/locals.hpp"
#include "dsl/check/values/merge.hpp"
#include "dsl/check/view/lacks.hpp"

namespace gridrule::check {
namespace {

bool holds_nil(const Expr& expr) {
  return std::any_of(expr.items.begin(), expr.items.end(),
                     [](const Expr& item) { return item.kind == Expr::Kind::nil; });
}

Value excused_argument(const Call& call, std::size_t index) {
  return excusing_nil(call.low, [&] { return call.value(index); }).value;
}

// Holds if it holds for each argument and the next.
template <class Test>
Value chain(const Call& call, const Test& test) {
  std::vector<Value> values;
  values.reserve(call.size());
  for (std::size_t i = 0; i < call.size(); ++i)
    values.push_back(holds_nil(call.expr) ? excused_argument(call, i) : call.value(i));
  Reg all = call.code.flag(true);
  for (std::size_t i = 0; i + 1 < values.size(); ++i)
    all = call.code.both(all, test(values[i], values[i + 1], call[i], call[i + 1]));
  return truth(call.code, all);
}

Value lower_equal(const Call& call) {
  return chain(call, [&](const Value& a, const Value& b, const Expr& left, const Expr& right) {
    return equal(call.low, a, b, a.kind == Kind::text && b.kind != Kind::text ? left : right);
  });
}

Value lower_not_equal(const Call& call) { return truth(call.code, call.code.invert(lower_equal(call).reg())); }

template <bool Ascending, bool OrEqual>
Value ordered(const Call& call) {
  return chain(call, [&](const Value& a, const Value& b, const Expr& first, const Expr& second) {
    return Ascending ? less(call.low, a, b, OrEqual, first, second) : less(call.low, b, a, OrEqual, second, first);
  });
}

Value lower_between(const Call& call) {
  const std::vector<Value> values = call.values();
  const Reg above = less(call.low, values[1], values[0], true, call[1], call[0]);
  return truth(call.code, call.code.both(above, less(call.low, values[0], values[2], true, call[0], call[2])));
}

Value lower_in(const Call& call) {
  ir::Builder& code = call.code;
  const Value value = holds_nil(call[1]) ? excused_argument(call, 0) : call.value(0);
  const ir::Var found = code.variable(code.flag(false), ir::flag_range);
  stream_of(call.low, call[1], call[1]).each([&](const Item& item) {
    code.set(found, code.either(code.get(found), code.both(item.present, equal(call.low, value, item.value, call[1]))));
  });
  return truth(code, code.get(found));
}

// A value where it is known to be false or nil; and where it is known to be true.
Value as_falsy(ir::Builder& code, const Value& value) {
  Value result = nil(code);
  result.is_false =
      value.kind == Kind::truth || value.kind == Kind::mixed ? is_present(code, value) : is_false(code, value);
  if (code.is(result.is_false, 1)) return truth(code, code.flag(false));
  if (code.is(result.is_false, 0)) result.is_false = Reg::none;
  return result;
}

Value as_truthy(ir::Builder& code, Value value) {
  if (value.kind == Kind::nil) return value;
  if (value.kind == Kind::truth || value.kind == Kind::mixed) value.parts[0] = code.flag(true);
  value.absent = code.flag(false);
  value.is_false = Reg::none;
  value.optional = false;
  return value;
}

template <bool IsAnd>
Value connective(const Call& call) {
  Lowering& low = call.low;
  ir::Builder& code = call.code;
  const bool ends_in_test = !IsAnd && call.size() > 1 && call[call.size() - 1].kind == Expr::Kind::call;
  Alternatives alternatives(low, ends_in_test);
  const auto operand = [&](std::size_t i) {
    const bool last = i + 1 == call.size();
    low.in_condition = call.as_condition;
    const Producer produce = [&] { return low.lower(call[i]); };
    Value value = IsAnd || last ? produce() : alternatives.try_first(produce);
    if (!last) Lowering::require_reachable(value, call[i + 1].span);
    if (!last || (call.as_condition && value.kind != Kind::never)) low.require_condition(value, call[i]);
    return value;
  };
  if (call.size() == 0) return truth(code, code.flag(IsAnd));
  Value result = operand(0);
  for (std::size_t i = 1; i < call.size(); ++i) {
    const Producer next = [&] { return operand(i); };
    const Producer decided = [&] { return IsAnd ? as_falsy(code, result) : as_truthy(code, result); };
    result = branch(low, is_true(code, result), IsAnd ? next : decided, IsAnd ? decided : next, call.expr);
  }
  alternatives.finish(result);
  result.optional = result.optional || IsAnd || call.as_condition;
  return result;
}

Value lower_not(const Call& call) { return truth(call.code, call.code.invert(call.low.condition(call[0]))); }

Value clauses_from(const Call& call, std::size_t first) {
  Lowering& low = call.low;
  if (first == call.size()) return nil(call.code);
  if (first + 1 == call.size()) return low.lower(call[first]);
  const auto level = low.deeper(call[first].span);
  return branch(
      low, low.condition(call[first]), [&] { return low.lower(call[first + 1]); },
      [&] { return clauses_from(call, first + 2); }, call.expr);
}

Value lower_cond(const Call& call) { return clauses_from(call, 0); }

Value lower_when(const Call& call) {
  return guarded(call.low, call.low.condition(call[0]), [&] { return call.low.sequence(call.from(1)); }, call.expr);
}

Value lower_let(const Call& call) {
  Lowering& low = call.low;
  const Temporarily scope(low.locals, low.locals);
  const auto bindings = bindings_of(call);
  Sequel sequel(call.from(1));
  for (const auto& binding : bindings | std::views::reverse) sequel.expressions.push_back(binding.second);
  for (const auto& [name, written] : bindings) {
    const Excused named = excusing_nil(low, [&low, expr = written] { return low.lower(*expr); });
    Lowering::require_reachable(named.value, call[1].span);
    sequel.expressions.pop_back();
    bind_let(low, name, named.value, *written, sequel, named.lacks);
  }

  return low.sequence(call.from(1));
}

Value lower_is_true(const Call& call) {
  ir::Builder& code = call.code;
  const Value value = call.value(0);
  if (value.kind == Kind::any) return truth(code, code.equal(value.reg(), ir::DataPool::true_handle));
  if (value.kind == Kind::mixed) refuse_kind(call.low, value, "a value", call[0]);
  return truth(code, value.kind == Kind::truth ? value.reg() : code.flag(false));
}

template <bool Truth>
Value always(const Call& call) {
  return truth(call.code, call.code.flag(Truth));
}

constexpr auto logic_rows = std::to_array<Operator>({
    {"= equal condition.Equal", takes(arg::value("A"), arg::one_or_more(arg::value("B"))), Effect::none,
     "Whether all are equal, lists and records item by item. nil equals itself.", "(= (look n) empty)", lower_equal},
    {"!= not-equal", takes(arg::value("A"), arg::value("B")), Effect::none, "Whether two differ.",
     "(!= (look heading) empty)", lower_not_equal},
    {"< less condition.Less_Than", takes(arg::value("A"), arg::one_or_more(arg::value("B"))), Effect::none,
     "Whether each number or text comes before the next. False for nil.", "(< energy 20)", ordered<true, false>},
    {"<= at-most condition.Less_Than_Equal", takes(arg::value("A"), arg::one_or_more(arg::value("B"))), Effect::none,
     "Whether each is at most the next.", "(<= energy 0)", ordered<true, true>},
    {"> greater condition.Greater_Than", takes(arg::value("A"), arg::one_or_more(arg::value("B"))), Effect::none,
     "Whether each is greater than the next.", "(> energy 15)", ordered<false, false>},
    {">= at-least condition.Greater_Than_Equal", takes(arg::value("A"), arg::one_or_more(arg::value("B"))),
     Effect::none, "Whether each is at least the next.", "(>= (count plant) 3)", ordered<false, true>},
    {"between", takes(arg::value("X"), arg::value("LO"), arg::value("HI")), Effect::none,
     "Whether X is from LO to HI, both included.", "(between (count plant) 2 3)", lower_between},
    {"in condition.In", takes(arg::value("X"), arg::list), Effect::none, "Whether the list holds X.",
     "(in (count plant) [2 3])", lower_in},
    {"and boolean.And", takes(arg::zero_or_more(arg::condition)), Effect::none,
     "The first value that is false or nil, else the last. The rest are not evaluated.",
     "(and (> energy 60) (find empty))", connective<true>},
    {"or boolean.Or", takes(arg::zero_or_more(arg::condition)), Effect::none,
     "The first value that is neither false nor nil, else the last. The rest are not evaluated.", "(or (find empty) s)",
     connective<false>},
    {"not boolean.Not", takes(arg::condition), Effect::none, "True for false and nil.", "(not (find plant))",
     lower_not},
    {"if", takes(arg::condition, arg::value("THEN"), arg::optional(arg::value("ELSE"), "{}")), Effect::none,
     "One of two values; without ELSE, nil.", "(if (> energy 1) (move n) (die))", lower_cond},
    {"when", takes(arg::condition, arg::one_or_more(arg::body)), Effect::none,
     "Runs the body if the condition holds; else nil.", "(when (<= energy 0) (die))", lower_when},
    {"cond",
     takes(arg::one_or_more(arg::pair("CONDITION VALUE", arg::condition, arg::value), "{} ..."),
           arg::optional(arg::value("ELSE"))),
     Effect::none, "The value after the first condition that holds; else ELSE, or nil.",
     "(cond (< energy 5) \"red\" (< energy 10) \"orange\" \"green\")", lower_cond},
    {"do", takes(arg::zero_or_more(arg::body)), Effect::none, "Runs each in turn, and gives the last value.",
     "(do (move heading) (set energy (- energy 1)))", [](const Call& call) { return call.low.sequence(call.from(0)); }},
    {"let", takes(arg::bindings("[NAME VALUE ...]"), arg::one_or_more(arg::body)), Effect::none,
     "Names values for the body. Each sees those before it, and 'set' may change it.",
     "(let [food (find plant)] (with food energy))", lower_let},
    {"condition.Is_Null", takes(arg::value("X")), Effect::none, "Whether X is nil.", "(condition.Is_Null (find plant))",
     [](const Call& call) { return truth(call.code, is_nil(call.code, excused_argument(call, 0))); }},
    {"condition.Is_True", takes(arg::value("X")), Effect::none, "Whether X is exactly true.",
     "(condition.Is_True (> energy 1))", lower_is_true},
    {"boolean.Tautology", takes(), Effect::none, "True.", "(boolean.Tautology)", always<true>},
    {"boolean.Contradiction", takes(), Effect::none, "False.", "(boolean.Contradiction)", always<false>},
});

}  // namespace

std::span<const Operator> logic_operators() { return logic_rows; }

}  // namespace gridrule::check
