// The builder's pure instructions: folded, tabulated or simplified where that gives the very same bits.
#include <algorithm>

#include "dsl/ir/builder.hpp"
#include "dsl/ir/evaluate.hpp"
#include "dsl/ir/inference.hpp"

namespace gridrule::ir {
namespace {

bool commutes(Op op) {
  return op == Op::add || op == Op::mul || op == Op::min || op == Op::max || op == Op::bit_and || op == Op::bit_or ||
         op == Op::bit_xor || op == Op::equal;
}

}  // namespace

Reg Builder::pure(Op op, Reg a, Reg b, Reg c) {
  if (commutes(op) && known(a)) std::swap(a, b);
  ensure((op != Op::div && op != Op::mod) || range(b).lo > 0, "a whole divisor is positive");
  if (const auto simpler = simplify(op, a, b, c)) return *simpler;
  const Operands operands{a, b, c};
  const auto described = [&](Reg reg) -> const Register& { return function_[reg == Reg::none ? a : reg]; };
  const Register result = describe_result(op, described(a), described(b), described(c));
  if (const auto folded = fold(op, operands, result.type)) return *folded;
  if (const auto tabulated = tabulate(op, operands, result.type)) return *tabulated;
  return compute(op, 0, operands, result);
}

Reg Builder::within(Reg a, Range range) { return invert(either(less(a, whole(range.lo)), less(whole(range.hi), a))); }

Reg Builder::clamp(Reg a, Range range) { return pure(Op::min, pure(Op::max, a, whole(range.lo)), whole(range.hi)); }

Reg Builder::to_whole(Reg a, Range range) {
  if (const Computation* conversion = computed_.of(a, Op::to_real)) a = conversion->operands[0];
  return is_real(a) ? pure(Op::to_whole, a, whole(range.lo), whole(range.hi)) : clamp(a, range);
}

Reg Builder::choose(Reg index, const std::vector<Reg>& options) {
  if (std::ranges::count(options, options.front()) == std::ssize(options)) return options.front();
  // Constants, or one register plus constants such as a cell's neighbours, need only a table.
  const auto split = [&](Reg reg) -> std::pair<Reg, Word> {
    if (const auto value = known(reg)) return {Reg::none, *value};
    const Computation* sum = computed_.of(reg, Op::add);
    if (sum != nullptr && known(sum->operands[1])) return {sum->operands[0], *known(sum->operands[1])};
    return {reg, 0};
  };
  const Reg base = split(options.front()).first;
  if (std::ranges::all_of(options, [&](Reg option) { return split(option).first == base; })) {
    Table table{.type = function_[options.front()].type};
    for (const Reg option : options) table.entries.push_back(split(option).second);
    const Reg entry = lookup(add_table(std::move(table)), index);
    return base == Reg::none ? entry : add(base, entry);
  }
  Reg chosen = options.front();
  for (Word i = 1; i < std::ssize(options); ++i) chosen = select(less(index, whole(i)), chosen, options[i]);
  return chosen;
}

std::optional<Reg> Builder::fold(Op op, const Operands& operands, Type type) {
  std::array<Word, 3> values{};
  auto origin = Register::Origin::constant;
  for (std::size_t i = 0; i < operands.size() && operands[i] != Reg::none; ++i) {
    const Register& operand = function_[operands[i]];
    if (!operand.known()) return std::nullopt;
    values.at(i) = operand.value;
    if (type == Type::real && operand.origin == Register::Origin::parameter) origin = operand.origin;
  }
  return constant(type, evaluate(op, values[0], values[1], values[2]), origin);
}

// What follows from constants and one table index, such as a kernel's weights, becomes a table too.
std::optional<Reg> Builder::tabulate(Op op, const Operands& operands, Type type) {
  std::array<const Table*, 3> sources{};
  std::array<Word, 3> values{};
  Reg index = Reg::none;
  std::size_t length = 0;
  for (std::size_t i = 0; i < operands.size() && operands[i] != Reg::none; ++i) {
    values.at(i) = function_[operands[i]].value;
    if (known(operands[i])) continue;
    const Computation* read = computed_.of(operands[i], Op::lookup);
    if (read == nullptr || (index != Reg::none && read->operands[0] != index)) return std::nullopt;
    index = read->operands[0];
    sources.at(i) = &function_.tables[read->immediate];
    length = static_cast<std::size_t>(range(index).hi) + 1;
  }
  Table table{.type = type};
  for (std::size_t entry = 0; entry < length; ++entry) {
    for (std::size_t i = 0; i < sources.size(); ++i) {
      if (sources.at(i) != nullptr) values.at(i) = sources.at(i)->entries[entry];
    }
    table.entries.push_back(evaluate(op, values[0], values[1], values[2]));
  }
  return lookup(add_table(std::move(table)), index);
}

std::optional<Reg> Builder::simplify(Op op, Reg a, Reg b, Reg c) {
  const auto is_flag = [&](Reg reg) { return range(reg).within(flag_range); };
  // A copy, as making a register may move the original.
  const Computation* found = computed_.of(a, Op::add);
  const std::optional<Computation> sum = found != nullptr ? std::optional(*found) : std::nullopt;
  switch (op) {
    case Op::add:
      if (is(b, 0)) return a;
      if (sum && known(b) && known(sum->operands[1])) return add(sum->operands[0], add(sum->operands[1], b));
      break;
    case Op::sub:
      if (a == b) return whole(0);
      if (known(b) && !known(a)) return add(a, sub(whole(0), b));
      if (sum && sum->operands[0] == b) return sum->operands[1];
      if (const Computation* other = computed_.of(b, Op::add); other != nullptr && known(other->operands[1])) {
        const Operands terms = other->operands;
        return sub(sub(a, terms[0]), terms[1]);
      }
      break;
    case Op::mul:
    case Op::div:
      if (is(b, 1)) return a;
      break;
    case Op::mod:
      if (range(a).within({0, range(b).lo - 1})) return a;
      break;
    case Op::min:
    case Op::max:
      if (range(a).hi <= range(b).lo) return op == Op::min ? a : b;
      if (range(b).hi <= range(a).lo) return op == Op::min ? b : a;
      break;
    case Op::bit_and:
      if (a == b || (is(b, 1) && is_flag(a))) return a;
      break;
    case Op::bit_or:
      if (a == b || is(b, 0)) return a;
      break;
    case Op::bit_xor:
      if (const Computation* inner = computed_.of(a, op); inner != nullptr && inner->operands[1] == b) {
        return inner->operands[0];
      }
      break;
    case Op::equal:
      if (a == b) return flag(true);
      if (is_flag(a) && is(b, 1)) return a;
      if (is_flag(a) && is(b, 0)) return invert(a);
      break;
    case Op::real_equal:
      if (a == b && function_[a].finite) return flag(true);
      break;
    case Op::select: return simplify_select(a, b, c);
    default: break;
  }
  return std::nullopt;
}

std::optional<Reg> Builder::simplify_select(Reg flag, Reg a, Reg b) {
  if (const auto decided = known(flag)) return *decided != 0 ? a : b;
  if (a == b) return a;
  if (const Computation* inverse = computed_.of(flag, Op::bit_xor);
      inverse != nullptr && is(inverse->operands[1], 1) && range(inverse->operands[0]).within(flag_range)) {
    return select(inverse->operands[0], b, a);
  }
  if (is_real(a)) return std::nullopt;
  if (range(a).within(flag_range) && range(b).within(flag_range)) {
    if (is(a, 1)) return either(flag, b);
    if (is(b, 0)) return both(flag, a);
    if (is(a, 0)) return both(invert(flag), b);
    if (is(b, 1)) return either(invert(flag), a);
  }
  // A guarded term of a sum stays a term, which is what lets a circuit find its adders.
  if (const Computation* sum = computed_.of(a, Op::add); sum != nullptr && sum->operands[0] == b && !known(b)) {
    const Range promised = describe_result(Op::select, {}, function_[a], function_[b]).range;
    const Reg result = add(b, select(flag, sum->operands[1], whole(0)));
    if (range(result).within(promised)) return result;
  }
  return std::nullopt;
}

}  // namespace gridrule::ir
