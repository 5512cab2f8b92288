#include "runtime/codegen/circuit/number.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <functional>
#include <numeric>
#include <utility>

#include "dsl/ir/evaluate.hpp"
#include "runtime/codegen/circuit/obstacle.hpp"

namespace gridrule::circuit {
namespace {

using ir::Op;

// Sums of such numbers, and their products, are far from wrapping at 64 bits.
constexpr ir::Range summable{-(Word{1} << 24), Word{1} << 24};
constexpr double grains_in_one = 256;
constexpr std::size_t max_cases = 8192;
// Two numbers with more pairs of values than this are compared bit by bit.
constexpr std::size_t max_compared_pairs = 9;
// A conditional addition of more terms than this is a count of its own, which is better added up first.
constexpr std::size_t max_conditional_terms = 4;
// What a case costs in time, counted in steps of the diagrams.
constexpr std::size_t steps_for_a_case = 2;

constexpr GateTable equal_so_far_gate = inverse(operand_a ^ operand_b) & operand_c;
constexpr GateTable less_so_far_gate = (inverse(operand_a) & operand_b) | equal_so_far_gate;

Word clamp(Word value, ir::Range range) { return std::clamp(value, range.lo, range.hi); }
ir::Range range_of(const ir::Register& reg) { return reg.type == ir::Type::whole ? reg.range : ir::Range{}; }

// A running total is clamped to its variable's range, but stays a sum if it cannot reach the limit. Otherwise null.
Value unclamped(Op op, const Value& value, const ir::Register& limit) {
  if (!value->sum || value->axis != ir::Reg::none || !limit.known()) return nullptr;
  const ir::Range range = value->sum->range();
  return (op == Op::min ? range.hi <= limit.value : range.lo >= limit.value) ? value : nullptr;
}

Value total(Sum sum, ir::Range range) {
  return std::make_shared<Number>(Number{.sum = std::move(sum), .range = range, .is_total = true});
}

[[noreturn]] void refuse_position() { throw Obstacle("it depends on the cell's position"); }

}  // namespace

Value constant(Word value) { return from_cases({{value, Bdd::always}}); }
Value from_cases(Cases cases) { return std::make_shared<Number>(Number{std::move(cases)}); }
Value from_sum(Sum sum, ir::Range range) { return std::make_shared<Number>(Number{{}, std::move(sum), range}); }
Value coordinate(ir::Reg axis, Word offset) { return std::make_shared<Number>(Number{{}, Sum{offset, {}}, {}, axis}); }

void Arithmetic::add_case(Cases& cases, Word value, Bdd when) {
  bdds_.spend(steps_for_a_case);
  if (when == Bdd::never) return;
  Bdd& known = cases[value];
  known = bdds_.either(known, when);
  if (cases.size() > max_cases) refuse_size();
}

Cases Arithmetic::expand(const Sum& sum, ir::Range range) {
  Sum short_sum = shorten(logic_, sum);
  // From the last variable up, each term only puts a node on top of the diagrams.
  std::ranges::sort(short_sum.terms, std::greater{}, [&](Sum::Term term) { return bdds_[term.when].variable; });
  Cases totals{{short_sum.constant, Bdd::always}};
  for (const auto& [when, weight] : short_sum.terms) {
    Cases next;
    for (const auto& [total, so_far] : totals) {
      add_case(next, total, bdds_.choose(when, Bdd::never, so_far));
      add_case(next, total + weight, bdds_.both(when, so_far));
    }
    totals = std::move(next);
  }

  const ir::Range possible = sum.range();
  Bdd impossible = Bdd::never;
  Cases clamped;
  for (const auto& [total, when] : totals) {
    if (!possible.holds(total)) impossible = bdds_.either(impossible, when);
    add_case(clamped, clamp(clamp(total, possible), range), when);
  }
  logic_.assume(bdds_.invert(impossible));
  return clamped;
}

const Cases& Arithmetic::cases(const Value& value) {
  if (value->axis != ir::Reg::none) refuse_position();
  if (!value->cases.empty()) return value->cases;
  if (!value->grains) return value->cases = expand(*value->sum, value->range);
  for (const auto& [count, when] : cases(value->grains)) {
    value->cases[ir::word_of(static_cast<double>(count) / grains_in_one)] = when;
  }
  return value->cases;
}

Bdd Arithmetic::truth(const Value& flag) { return bits(cases(flag), 0, 1)[0]; }

std::vector<Bdd> Arithmetic::bits(const Cases& cases, Word base, int count) {
  std::vector<Bdd> bits(count, Bdd::never);
  for (const auto& [value, when] : cases) {
    const Word code = ir::evaluate(Op::sub, value, base, 0);
    for (int bit = 0; bit < count; ++bit) {
      if ((code >> bit & 1) != 0) bits[bit] = bdds_.either(bits[bit], when);
    }
  }
  return bits;
}

// Null if the number is too large for one.
const Sum* Arithmetic::sum(const Value& value) {
  if (!value->sum) {
    const ir::Range range{value->cases.begin()->first, value->cases.rbegin()->first};
    if (!range.within(summable)) return nullptr;
    Word unit = 0;
    for (const auto& [each, when] : value->cases) unit = std::gcd(unit, each - range.lo);
    unit = std::max<Word>(unit, 1);
    Cases multiples;
    for (const auto& [each, when] : value->cases) multiples[(each - range.lo) / unit] = when;

    Sum sum{range.lo, {}};
    for (const Bdd bit : bits(multiples, 0, std::bit_width(static_cast<std::uint64_t>(multiples.rbegin()->first)))) {
      sum.add(bit, unit);
      unit *= 2;
    }
    value->sum = std::move(sum);
  }
  bdds_.spend(value->sum->terms.size() / 8);
  return value->sum->range().within(summable) ? &*value->sum : nullptr;
}

// Null unless the result is a sum of the operands' terms.
Value Arithmetic::linear(Op op, const Value& a, const Value& b, ir::Range range) {
  const Sum* left = sum(a);
  const Sum* right = sum(b);
  if (left == nullptr || right == nullptr) return nullptr;
  Sum result;
  if (op == Op::mul) {
    if (!right->terms.empty()) std::swap(left, right);
    if (!right->terms.empty()) return nullptr;
    result.add(*left, right->constant);
  } else {
    result = *left;
    result.add(*right, op == Op::add ? 1 : -1);
  }

  if (a->axis == ir::Reg::none && b->axis == ir::Reg::none) return total(std::move(result), range);
  const bool moved = op != Op::mul && (b->axis == ir::Reg::none || (op == Op::add && a->axis == ir::Reg::none));
  if (!moved || !result.terms.empty()) refuse_position();
  return coordinate(a->axis == ir::Reg::none ? b->axis : a->axis, result.constant);
}

// Null unless the real is always a whole number of them.
Value Arithmetic::grains(const Value& real) {
  if (real->grains) return real->grains;
  Cases counts;
  for (const auto& [value, when] : real->cases) {
    const double exact = ir::real_of(value) * grains_in_one;
    const Word count = ir::to_whole(exact, summable.lo, summable.hi);
    if (static_cast<double>(count) != exact) return nullptr;
    add_case(counts, count, when);
  }
  return real->grains = from_cases(std::move(counts));
}

// Reals that never round when added may be added in any order, and so by adders. Otherwise null.
Value Arithmetic::linear_in_grains(Op op, const Value& a, const Value& b) {
  const bool adds = op == Op::real_add;
  const auto may_be_minus_zero = [](const Value& real) { return real->cases.contains(ir::word_of(-0.0)); };
  if (may_be_minus_zero(a) && (!adds || may_be_minus_zero(b))) return nullptr;
  if (!grains(a) || !grains(b)) return nullptr;
  const Value counted = linear(adds ? Op::add : Op::sub, a->grains, b->grains, {});
  return counted ? std::make_shared<Number>(Number{.grains = counted}) : nullptr;
}

// Keeps a running total a sum when something is added to it on a condition. Otherwise null.
Value Arithmetic::extend(Bdd condition, const Value& yes, const Value& no, ir::Range range) {
  if (!yes->is_total && !no->is_total) return nullptr;
  const Sum* longer = sum(yes);
  const Sum* shorter = sum(no);
  if (longer == nullptr || shorter == nullptr) return nullptr;
  if (longer->terms.size() < shorter->terms.size()) return extend(bdds_.invert(condition), no, yes, range);

  Sum added = *longer;
  added.add(*shorter, -1);
  const std::size_t new_terms = longer->terms.size() - shorter->terms.size();
  if (added.terms.size() != new_terms || new_terms > max_conditional_terms) return nullptr;
  Sum result = *shorter;
  result.add(condition, added.constant);
  for (const auto& [when, weight] : added.terms) result.add(bdds_.both(condition, when), weight);
  return total(std::move(result), range);
}

Value Arithmetic::choose(Bdd condition, const Value& yes, const Value& no, const ir::Register& result) {
  if (condition == Bdd::always || yes == no) return yes;
  if (condition == Bdd::never) return no;
  // Not yet an obstacle, as a variable that is merged need never be read again.
  if (yes->axis != ir::Reg::none || no->axis != ir::Reg::none) {
    return yes->axis == no->axis && yes->sum->constant == no->sum->constant ? yes : coordinate(Number::unfixed, 0);
  }
  if (result.type == ir::Type::whole && !result.range.within(ir::flag_range)) {
    if (Value extended = extend(condition, yes, no, result.range)) return extended;
  }
  Cases chosen;
  for (const auto& [value, when] : cases(yes)) add_case(chosen, value, bdds_.both(condition, when));
  for (const auto& [value, when] : cases(no)) add_case(chosen, value, bdds_.choose(condition, Bdd::never, when));
  return from_cases(std::move(chosen));
}

// One gate for each bit of the values' ranks, where a diagram would need nodes for each value.
Value Arithmetic::compare(Op op, const Cases& a, const Cases& b) {
  Cases all = a;
  all.insert(b.begin(), b.end());
  const auto rank_bits = [&](const Cases& cases) {
    Cases ranks;
    Word rank = 0;
    for (const auto& each : all) {
      if (cases.contains(each.first)) ranks[rank] = cases.at(each.first);
      ++rank;
    }
    return bits(ranks, 0, std::bit_width(all.size() - 1));
  };
  const std::vector<Bdd> left = rank_bits(a);
  const std::vector<Bdd> right = rank_bits(b);

  Signal so_far = logic_.network.constant(op == Op::equal);
  for (std::size_t bit = 0; bit < left.size(); ++bit) {
    so_far = logic_.network.gate(op == Op::equal ? equal_so_far_gate : less_so_far_gate,
                                 {logic_.signal_of(left[bit]), logic_.signal_of(right[bit]), so_far});
  }
  const Bdd holds = logic_.variable(so_far);
  return from_cases({{0, bdds_.invert(holds)}, {1, holds}});
}

Value Arithmetic::enumerate(const ir::Function& function, const ir::Instruction& instruction,
                            const std::vector<Value>& operands) {
  Cases results;
  std::array<Word, 3> values{};
  const std::function<void(std::size_t, Bdd)> choose_from = [&](std::size_t operand, Bdd when) {
    if (operand == operands.size()) {
      add_case(results,
               instruction.op == Op::lookup ? function.tables[instruction.immediate].entries[values[0]]
                                            : ir::evaluate(instruction.op, values[0], values[1], values[2]),
               when);
      return;
    }
    // A case that cannot arise must still not divide by zero, or index past a table.
    const ir::Range range = range_of(function[instruction.operands[operand]]);
    for (const auto& [value, also] : cases(operands[operand])) {
      values[operand] = clamp(value, range);
      choose_from(operand + 1, bdds_.both(when, also));
    }
  };
  choose_from(0, Bdd::always);
  return from_cases(std::move(results));
}

Value Arithmetic::compute(const ir::Function& function, const ir::Instruction& instruction,
                          const std::vector<Value>& operands) {
  const Op op = instruction.op;
  const ir::Register& result = function[instruction.result];
  if (op == Op::select) return choose(truth(operands[0]), operands[1], operands[2], result);
  if (op == Op::add || op == Op::sub || op == Op::mul) {
    if (Value sum = linear(op, operands[0], operands[1], result.range)) return sum;
  }
  if (op == Op::real_add || op == Op::real_sub) {
    if (Value sum = linear_in_grains(op, operands[0], operands[1])) return sum;
  }
  if (op == Op::min || op == Op::max) {
    if (Value same = unclamped(op, operands[0], function[instruction.operands[1]])) return same;
  }
  if (op == Op::equal || op == Op::less) {
    const Cases& a = cases(operands[0]);
    const Cases& b = cases(operands[1]);
    if (std::min(a.size(), b.size()) > 2 && a.size() * b.size() > max_compared_pairs) return compare(op, a, b);
  }
  return enumerate(function, instruction, operands);
}

}  // namespace gridrule::circuit
