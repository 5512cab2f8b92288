// What is known of a pure instruction's result.
#include <algorithm>
#include <bit>
#include <cmath>
#include <initializer_list>

#include "dsl/ir/evaluate.hpp"
#include "dsl/ir/inference.hpp"

namespace gridrule::ir {
namespace {

using Wide = __int128_t;

Range spanning(std::initializer_list<Wide> ends) {
  const Range any;
  const auto [lo, hi] = std::minmax(ends);
  if (lo < any.lo || hi > any.hi) return any;
  return {static_cast<Word>(lo), static_cast<Word>(hi)};
}

Word bits_in(Range range) { return range.lo < 0 ? 64 : static_cast<Word>(std::bit_width(std::uint64_t(range.hi))); }

Range with_bits(Word bits) {
  return bits >= 64 ? Range{} : Range{0, static_cast<Word>((std::uint64_t{1} << bits) - 1)};
}

Range decided(bool always, bool never) { return {always ? 1 : 0, never ? 0 : 1}; }

Range whole_range(Op op, Range a, Range b, Range c) {
  const auto at = [op](Word left, Word right) { return evaluate(op, left, right, 0); };
  switch (op) {
    case Op::add: return spanning({Wide{a.lo} + b.lo, Wide{a.hi} + b.hi});
    case Op::sub: return spanning({Wide{a.lo} - b.hi, Wide{a.hi} - b.lo});
    case Op::mul: return spanning({Wide{a.lo} * b.lo, Wide{a.lo} * b.hi, Wide{a.hi} * b.lo, Wide{a.hi} * b.hi});
    case Op::div: return spanning({at(a.lo, b.lo), at(a.lo, b.hi), at(a.hi, b.lo), at(a.hi, b.hi)});
    case Op::mod: return {0, a.lo >= 0 ? std::min(a.hi, b.hi - 1) : b.hi - 1};
    case Op::min:
    case Op::max: return {at(a.lo, b.lo), at(a.hi, b.hi)};
    case Op::bit_and:
      if (a.lo < 0 && b.lo < 0) return {};
      return {0, std::min(a.lo < 0 ? b.hi : a.hi, b.lo < 0 ? a.hi : b.hi)};
    case Op::bit_or:
      if (a.lo < 0 || b.lo < 0) return {};
      return {std::max(a.lo, b.lo), with_bits(std::max(bits_in(a), bits_in(b))).hi};
    case Op::bit_xor: return with_bits(std::max(bits_in(a), bits_in(b)));
    case Op::shift_right: return a.lo < 0 ? with_bits(64 - b.lo) : Range{a.lo >> b.lo, a.hi >> b.lo};
    case Op::equal: return decided(false, a.hi < b.lo || b.hi < a.lo);
    case Op::less: return decided(a.hi < b.lo, a.lo >= b.hi);
    case Op::popcount: return {0, bits_in(a)};
    case Op::nth_bit: return {0, 64};
    case Op::below: return {0, std::max<Word>(b.hi - 1, 0)};
    case Op::real_equal:
    case Op::real_less:
    case Op::real_at_most: return flag_range;
    case Op::to_whole: return {b.lo, c.hi};
    case Op::select: return {std::min(b.lo, c.lo), std::max(b.hi, c.hi)};
    default: return {};
  }
}

bool stays_finite(Op op, const Register& a, const Register& b, const Register& c) {
  switch (op) {
    case Op::to_real: return true;
    case Op::negate:
    case Op::abs:
    case Op::floor:
    case Op::round:
    case Op::sin:
    case Op::cos: return a.finite;
    case Op::atan2: return a.finite && b.finite;
    case Op::select: return b.finite && c.finite;
    default: return false;
  }
}

}  // namespace

Register describe_constant(Type type, Word value, Register::Origin origin) {
  if (type == Type::whole) return {.origin = origin, .range = {value, value}, .value = value};
  return {.type = type, .origin = origin, .finite = std::isfinite(real_of(value)), .value = value};
}

Register describe_entry(const Table& table) {
  if (table.type == Type::real) {
    const auto is_finite = [](Word word) { return std::isfinite(real_of(word)); };
    return {.type = Type::real, .finite = std::ranges::all_of(table.entries, is_finite)};
  }
  const auto [lo, hi] = std::minmax_element(table.entries.begin(), table.entries.end());
  return {.range = {*lo, *hi}};
}

Register describe_result(Op op, const Register& a, const Register& b, const Register& c) {
  const bool real =
      (op >= Op::real_add && op <= Op::atan2) || op == Op::to_real || (op == Op::select && b.type == Type::real);
  if (real) return {.type = Type::real, .finite = stays_finite(op, a, b, c)};
  return {.range = whole_range(op, a.range, b.range, c.range)};
}

}  // namespace gridrule::ir
