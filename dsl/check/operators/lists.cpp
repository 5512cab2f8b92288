#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>

#include "dsl/check/operators/operators.hpp"
#include "dsl/check/values/arithmetic.hpp"
#include "dsl/check/values/convert.hpp"
#include "dsl/check/values/merge.hpp"
#include "dsl/check/values/stored.hpp"
#include "dsl/source/limits.hpp"

namespace gridrule::check {
namespace {

constexpr Word longest_range = 1'000'000'000;

// A loop's [NAME LIST].
class Loop {
 public:
  explicit Loop(const Call& call) : call_(call) {
    const auto bindings = bindings_of(call);
    if (bindings.size() != 1) {
      refuse(call[0].span, fmt::format("'{}' goes through one list", call.expr.text),
             "put one loop inside another for two");
    }
    name_ = bindings[0].first;
    list_ = convert(call.low, call.low.lower(*bindings[0].second), Kind::list, *bindings[0].second);
  }

  [[nodiscard]] const Value& list() const { return list_; }
  [[nodiscard]] Stream items() const { return loop_over(call_.low, list_, call_.expr); }

  // Each gives nil, or 0, for an item that is not present.
  [[nodiscard]] Value body(const Item& item) const {
    return named(item, [&] { return call_.low.sequence(call_.from(1)); });
  }
  [[nodiscard]] Reg holds(const Item& item) const {
    return is_true(call_.code, named(item, [&] { return truth(call_.code, call_.low.condition(call_[1])); }));
  }
  [[nodiscard]] Reg score(const Item& item) const {
    return real_of(call_.code,
                   convert(call_.low, named(item, [&] { return call_.number(1); }), Kind::number, call_[1]));
  }

 private:
  [[nodiscard]] Value named(const Item& item, const Producer& produce) const {
    Lowering& low = call_.low;
    const Temporarily scope(low.locals, low.locals);
    const Temporarily name(low.asker, call_.expr.text);
    low.bind(name_, item.value);
    return low.code.is(item.present, 1) ? produce() : guarded(low, item.present, produce, call_.expr);
  }

  Call call_;
  std::string name_;
  Value list_;
};

Value lower_for(const Call& call) {
  const Loop loop(call);
  loop.items().each([&](const Item& item) { static_cast<void>(loop.body(item)); });
  return nil_with(call.code, loop.list(), truth(call.code, call.code.flag(true)));
}

Value lower_first(const Call& call) {
  ir::Builder& code = call.code;
  const Loop loop(call);
  const Stream items = loop.items();
  if (items.unrolled) {
    Value found = nil(code);
    Reg searching = code.flag(true);
    items.each([&](const Item& item) {
      const Reg chosen = loop.holds({item.value, code.both(item.present, searching)});
      found = either(call.low, chosen, item.value, found, call.expr);
      searching = code.both(searching, code.invert(chosen));
    });
    return found;
  }
  Holder found(call.low, call.expr);
  code.scope([&](ir::Label end) {
    items.each([&](const Item& item) {
      code.when(loop.holds(item), [&] {
        found.put(item.value);
        code.leave(end);
      });
    });
  });
  return found.take();
}

// A long list that depends only on params and offsets, such as a kernel's weights, is made once, here and now.
Stream known_if_possible(const Call& call, const Loop& loop, bool dense,
                         const std::function<Item(const Item&)>& change) {
  Lowering& low = call.low;
  Stream plain = mapped(loop.items(), dense, change);
  if (plain.unrolled || !low.constant_for.empty() || !is_constant(call.code, loop.list())) return plain;
  std::optional<Value> known;
  Diagnostics reasons_why_not;
  reasons_why_not.attempt([&] {
    const Temporarily context(low.constant_for, "a constant");
    const Temporarily own_draws(low.draws, low.draws);
    const Stream items = mapped(loop.items(), dense, change);
    if (items.unrolled) call.code.arm([&] { known = gather(low, items, call.expr); });
  });
  return known && is_known_list(low, *known) ? folded_items(low, *known, call.expr) : plain;
}

Stream stream_filter(const Call& call) {
  const Loop loop(call);
  return known_if_possible(call, loop, false, [loop](const Item& item) { return Item{item.value, loop.holds(item)}; });
}

Stream stream_collect(const Call& call) {
  const Loop loop(call);
  return known_if_possible(call, loop, true, [loop, call](const Item& item) {
    const Value value = loop.body(item);
    Lowering::require_reachable(value, call.expr.span);
    return Item{value, item.present};
  });
}

template <bool Greatest>
Value extreme_by(const Call& call) {
  const Loop loop(call);
  return pick(call.low,
              mapped(loop.items(), true,
                     [&](Item item) {
                       item.score = loop.score(item);
                       if (!Greatest) item.score = call.code.pure(Op::negate, item.score);
                       return item;
                     }),
              call.expr);
}

Value sorted(const Call& call, Value list, const Expr& written, const std::function<Value(const Item&)>& key) {
  Lowering& low = call.low;
  if (list.list->form == List::Form::fixed)
    list.list = fixed_list(call.code, made_alike(low, list.list->items, call.expr)).list;
  ListWriter writer(low, call.expr);
  const Stream items = loop_over(low, list, call.expr);
  items.each([&](const Item& item) {
    const Value by = key(item);
    const Reg rank = by.kind == Kind::text || by.kind == Kind::any
                         ? to_handle(low, by, written)
                         : real_of(call.code, convert(low, by, Kind::number, written));
    call.code.when(item.present, [&] { writer.append(item.value, rank); });
  });
  writer.sort_by_score();
  return nil_with(call.code, list, writer.finish(items.length));
}

Value lower_sort(const Call& call) {
  return sorted(call, call.as(Kind::list, 0), call[0], [](const Item& item) { return item.value; });
}

Value lower_sort_by(const Call& call) {
  const Loop loop(call);
  return sorted(call, loop.list(), call[1], [&](const Item& item) { return loop.body(item); });
}

Value lower_range(const Call& call) {
  ir::Builder& code = call.code;
  const auto end = [&](std::size_t index) {
    const Value value = call.number(index);
    return nil_with(code, value, number(code, floored(call.low, value, {exact_numbers.lo / 4, exact_numbers.hi / 4})));
  };
  const Value lo = call.size() == 2 ? end(0) : number(code, 0.0);
  const Value length = subtract(code, end(call.size() - 1), lo);
  const Reg places = checked_length(call.low, length, longest_range, call.expr);
  const auto item_at = [&code, first = lo.reg()](Reg place) {
    return Item{number(code, code.add(first, place)), code.flag(true)};
  };
  return nil_with(code, length, list_of(code, {.form = List::Form::computed, .places = places, .item_at = item_at}));
}

Value lower_length(const Call& call) {
  ir::Builder& code = call.code;
  if (is_stream(call.low, call[0])) {
    const Stream items = stream_of(call.low, call[0], call.expr);
    return nil_with(code, items.source, number(code, count_of(call.low, items)));
  }
  const Value value = call.value(0);
  if (value.kind == Kind::text || value.kind == Kind::any)
    return nil_with(code, value, number(code, code.data(ir::DataOp::length, value.reg())));
  const Value list = convert(call.low, value, Kind::list, call[0]);
  return nil_with(code, list, number(code, length_of(call.low, list, call.expr)));
}

Value lower_at(const Call& call) {
  const Value list = call.as(Kind::list, 0);
  const Value index = call.number(1);
  return nil_with(call.code, index,
                  item_by_index(call.low, list, floored(call.low, index, {-1, exact_numbers.hi}), call.expr));
}

Value joined(const Call& call, const std::vector<Value>& lists) {
  Lowering& low = call.low;
  ir::Builder& code = call.code;
  const bool all_short = std::ranges::all_of(lists, [&](const Value& list) { return is_short(low, *list.list); });
  std::int64_t weight = 0;
  for (const Value& list : lists) weight += list.list->weight;
  Value result;
  if (all_short && weight <= 2 * max_field_length) {
    std::vector<Item> items;
    for (const Value& list : lists)
      std::ranges::copy(unrolled_items(low, *list.list, call.expr), std::back_inserter(items));
    result = fixed_list(code, std::move(items));
  } else {
    const Kind kind = kind_of_items(low, lists, call.expr);
    ListWriter writer(low, call.expr);
    Reg length = code.whole(0);
    for (const Value& list : lists) {
      const Stream items = items_of(low, list, call.expr);
      items.each([&](const Item& item) {
        code.when(item.present, [&] { writer.append(convert(low, item.value, kind, call.expr)); });
      });
      length = length != Reg::none && items.length != Reg::none ? code.add(length, items.length) : Reg::none;
    }
    result = writer.finish(length);
  }
  for (const Value& list : lists) result = nil_with(code, list, result);
  return result;
}

Value lower_join(const Call& call) {
  std::vector<Value> lists;
  lists.reserve(call.size());
  for (std::size_t i = 0; i < call.size(); ++i) lists.push_back(call.as(Kind::list, i));
  return joined(call, lists);
}

Value lower_push(const Call& call) {
  Lowering& low = call.low;
  ir::Builder& code = call.code;
  const Value list = call.as(Kind::list, 0);
  Value longer = joined(call, {list, dense_list(code, {call.value(1)})});
  if (longer.list->form == List::Form::fixed && longer.list->dense) {
    return nil_with(code, longer, fixed_list(code, {longer.list->items.begin() + 1, longer.list->items.end()}));
  }
  const Value kept = store_list(low, longer, call.expr);
  const auto item_at = [&low, &code, kept](Reg place) {
    return Item{stored_item(low, *kept.list, code.add(place, code.whole(1))), code.flag(true)};
  };
  const Reg places = code.pure(Op::max, code.sub(kept.list->places, code.whole(1)), code.whole(0));
  return nil_with(code, longer, list_of(code, {.form = List::Form::computed, .places = places, .item_at = item_at}));
}

struct Folded {
  Value result;
  Reg count = Reg::none;
};
using Combine = Value (*)(ir::Builder&, const Value&, const Value&);

// Combines a list's numbers from the left. `neutral` changes no result.
Folded fold(const Call& call, Combine combine, double neutral) {
  Lowering& low = call.low;
  ir::Builder& code = call.code;
  const Stream items = stream_of(low, call[0], call.expr);
  const ir::Var count = code.variable(code.whole(0), {0, items.most});
  const ir::Var running = code.variable(code.real(neutral));
  std::optional<Value> so_far;
  items.each([&](const Item& item) {
    const Temporarily name(low.asker, call.expr.text);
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
  result.optional = false;
  return {nil_with(code, items.source, result), code.get(count)};
}

Value lower_mean(const Call& call) {
  const Folded total = fold(call, add, 0);
  return nil_if(call.code, call.code.flag(false), divide(call.code, total.result, number(call.code, total.count)));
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

constexpr auto list_rows = std::to_array<Operator>({
    {"list", takes(arg::zero_or_more(arg::value("ITEM"))), Effect::none, "A list; the same as [ITEM ...].",
     "(list energy 1)", [](const Call& call) { return dense_list(call.code, call.values()); }},
    {"range", takes(arg::optional(arg::number("LO")), arg::number("HI")), Effect::none,
     "The whole numbers from LO, or 0, up to but without HI.", "(range 8)", lower_range},
    {"length array.Length", takes(arg::list), Effect::none, "How many items a list has, or how many characters a text.",
     "(length (find-all plant))", lower_length},
    {"at", takes(arg::list, arg::number("INDEX")), Effect::none, "An item, counted from 0; nil past either end.",
     "(at [n e s w] (mod (step) 4))", lower_at},
    {"join", takes(arg::zero_or_more(arg::list)), Effect::none, "The lists, one after another.",
     "(join (ray n 3) (ray s 3))", lower_join},
    {"push", takes(arg::list, arg::value("X")), Effect::none, "The list with X at its end and without its first item.",
     "(push [1 2 3] energy)", lower_push},
    {"sum", takes(arg::list), Effect::none, "The sum, from the left.", "(sum (around energy))",
     [](const Call& call) { return fold(call, add, 0).result; }},
    {"mean", takes(arg::list), Effect::none, "The average; nil for an empty list.", "(mean (around energy anywhere))",
     lower_mean},
    {"min", takes(arg::one_or_more(arg::value("LIST or NUMBER"))), Effect::none, "The least; nil for an empty list.",
     "(min energy 20)", extreme<least>},
    {"max", takes(arg::one_or_more(arg::value("LIST or NUMBER"))), Effect::none, "The greatest; nil for an empty list.",
     "(max (around energy))", extreme<greatest>},
    {"for", takes(arg::bindings, arg::one_or_more(arg::body)), Effect::none, "Runs the body for each item.",
     "(for [food (find-all plant)] (with food (die)))", lower_for},
    {"first", takes(arg::bindings, arg::condition), Effect::none,
     "The first item for which the condition holds, or nil.", "(first [d [s sw se]] (= (look d) empty))", lower_first},
    {"filter", takes(arg::bindings, arg::condition), Effect::none, "The items for which the condition holds.",
     "(filter [d (moore 2)] (> (distance d) 1.5))", nullptr, stream_filter},
    {"collect", takes(arg::bindings, arg::value), Effect::none, "The value for each item.",
     "(collect [d (neighbours)] (look d))", nullptr, stream_collect},
    {"max-by", takes(arg::bindings, arg::number), Effect::chance,
     "The item with the greatest number, ties at random; nil if none has one.",
     "(max-by [to (find-all empty)] (with to (count plant)))", extreme_by<true>},
    {"min-by", takes(arg::bindings, arg::number), Effect::chance,
     "The item with the least number, ties at random; nil if none has one.",
     "(min-by [food (find-all plant)] (with food energy))", extreme_by<false>},
    {"sort", takes(arg::list), Effect::none, "The numbers or texts in ascending order, with nil last.",
     "(sort (around energy))", lower_sort},
    {"sort-by", takes(arg::bindings, arg::value("KEY")), Effect::none,
     "The items in ascending order of a number or text; equal ones keep their order.",
     "(sort-by [food (find-all plant)] (distance food))", lower_sort_by},
});

}  // namespace

std::span<const Operator> list_operators() { return list_rows; }

}  // namespace gridrule::check
