// What each pure instruction means. Constant folding, the reference engine and the circuit builder all use this.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "dsl/ir/function.hpp"
#include "dsl/ir/math.hpp"
#include "dsl/ir/random.hpp"

namespace gridrule::ir {

constexpr Word floored_mod(Word dividend, Word divisor) {
  const Word rest = dividend % divisor;
  return rest < 0 ? rest + divisor : rest;
}

constexpr Word nth_bit(std::uint64_t mask, Word n) {
  for (; n > 0; --n) mask &= mask - 1;
  return std::countr_zero(mask);
}

inline Word to_whole(double real, Word lo, Word hi) {
  if (!(real > static_cast<double>(lo))) return lo;
  return real < static_cast<double>(hi) ? static_cast<Word>(std::floor(real)) : hi;
}

// Operands that the instruction lacks are ignored. Always inlined, so that a constant `op` leaves only its own case.
[[gnu::always_inline]] inline Word evaluate(Op op, Word a, Word b, Word c) {
  const auto bits_a = static_cast<std::uint64_t>(a);
  const auto bits_b = static_cast<std::uint64_t>(b);
  const double real_a = real_of(a);
  const double real_b = real_of(b);
  switch (op) {
    case Op::add: return static_cast<Word>(bits_a + bits_b);
    case Op::sub: return static_cast<Word>(bits_a - bits_b);
    case Op::mul: return static_cast<Word>(bits_a * bits_b);
    case Op::div: return a / b - static_cast<Word>(a % b < 0);
    case Op::mod: return floored_mod(a, b);
    case Op::min: return std::min(a, b);
    case Op::max: return std::max(a, b);
    case Op::bit_and: return a & b;
    case Op::bit_or: return a | b;
    case Op::bit_xor: return a ^ b;
    case Op::shift_right: return static_cast<Word>(bits_a >> b);
    case Op::equal: return static_cast<Word>(a == b);
    case Op::less: return static_cast<Word>(a < b);
    case Op::popcount: return std::popcount(bits_a);
    case Op::nth_bit: return nth_bit(bits_a, b);
    case Op::scramble: return static_cast<Word>(scramble(bits_a));
    case Op::below: return static_cast<Word>(below(bits_a, bits_b));
    case Op::real_add: return word_of(real_a + real_b);
    case Op::real_sub: return word_of(real_a - real_b);
    case Op::real_mul: return word_of(real_a * real_b);
    case Op::real_div: return word_of(real_a / real_b);
    case Op::real_mod: return word_of(math::floored_mod(real_a, real_b));
    case Op::negate: return word_of(-real_a);
    case Op::abs: return word_of(std::abs(real_a));
    case Op::floor: return word_of(std::floor(real_a));
    case Op::round: return word_of(std::round(real_a));
    case Op::sqrt: return word_of(std::sqrt(real_a));
    case Op::pow: return word_of(math::pow(real_a, real_b));
    case Op::exp: return word_of(math::exp(real_a));
    case Op::log: return word_of(math::log(real_a));
    case Op::sin: return word_of(math::sin(real_a));
    case Op::cos: return word_of(math::cos(real_a));
    case Op::atan2: return word_of(math::atan2(real_a, real_b));
    case Op::real_equal: return static_cast<Word>(real_a == real_b);
    case Op::real_less: return static_cast<Word>(real_a < real_b);
    case Op::real_at_most: return static_cast<Word>(real_a <= real_b);
    case Op::to_real: return word_of(static_cast<double>(a));
    case Op::to_whole: return to_whole(real_a, b, c);
    case Op::select: return a != 0 ? b : c;
    default: return 0;
  }
}

}  // namespace gridrule::ir
