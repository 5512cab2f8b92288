#include "dsl/check/values/arithmetic.hpp"

namespace gridrule::check {
namespace {

bool both_whole(const ir::Builder& code, const Value& a, const Value& b) {
  return !code.is_real(a.reg()) && !code.is_real(b.reg());
}

Value with_nils(ir::Builder& code, const Value& a, const Value& b, Reg result) {
  return nil_with(code, a, nil_with(code, b, number(code, result)));
}

Value whole_or_real(ir::Builder& code, Op whole_op, Op real_op, const Value& a, const Value& b) {
  if (both_whole(code, a, b)) {
    const Reg result = code.pure(whole_op, a.reg(), b.reg());
    if (code.range(result).within(exact_numbers)) return with_nils(code, a, b, result);
  }
  return apply(code, real_op, a, b);
}

// A number counts for both parts.
Value by_parts(ir::Builder& code, Op op, const Value& a, const Value& b) {
  const auto part = [&](std::size_t i) {
    const auto of = [&](const Value& value) {
      return value.kind == Kind::vector ? value.parts.at(i) : code.to_real(value.reg());
    };
    return code.pure(op, of(a), of(b));
  };
  return nil_with(code, a, nil_with(code, b, make(code, Kind::vector, {part(0), part(1)})));
}

bool has_vector(const Value& a, const Value& b) { return a.kind == Kind::vector || b.kind == Kind::vector; }

Value extreme(ir::Builder& code, Op op, const Value& a, const Value& b) {
  if (both_whole(code, a, b)) return with_nils(code, a, b, code.pure(op, a.reg(), b.reg()));
  const Reg first = code.to_real(a.reg());
  const Reg second = code.to_real(b.reg());
  const Reg takes_second =
      op == Op::min ? code.pure(Op::real_less, second, first) : code.pure(Op::real_less, first, second);
  return with_nils(code, a, b, code.select(takes_second, second, first));
}

}  // namespace

Value apply(ir::Builder& code, Op op, const Value& a) {
  Value result = number(code, code.pure(op, real_of(code, a)));
  result.optional = a.optional;
  return result;
}

Value apply(ir::Builder& code, Op op, const Value& a, const Value& b) {
  const Reg first = real_of(code, a);
  Value result = number(code, code.pure(op, first, real_of(code, b)));
  result.optional = a.optional || b.optional;
  return result;
}

Value add(ir::Builder& code, const Value& a, const Value& b) {
  if (has_vector(a, b)) return by_parts(code, Op::real_add, a, b);
  return whole_or_real(code, Op::add, Op::real_add, a, b);
}

Value subtract(ir::Builder& code, const Value& a, const Value& b) {
  if (has_vector(a, b)) return by_parts(code, Op::real_sub, a, b);
  return whole_or_real(code, Op::sub, Op::real_sub, a, b);
}

Value multiply(ir::Builder& code, const Value& a, const Value& b) {
  if (has_vector(a, b)) return by_parts(code, Op::real_mul, a, b);
  // Zero times a negative number is -0, which only a real can hold.
  const auto gives_minus_zero = [&](Reg zero, Reg negative) {
    return code.range(zero).holds(0) && code.range(negative).lo < 0;
  };
  if (both_whole(code, a, b) && (gives_minus_zero(a.reg(), b.reg()) || gives_minus_zero(b.reg(), a.reg())))
    return apply(code, Op::real_mul, a, b);
  return whole_or_real(code, Op::mul, Op::real_mul, a, b);
}

Value divide(ir::Builder& code, const Value& a, const Value& b) {
  if (has_vector(a, b)) return by_parts(code, Op::real_div, a, b);
  Value quotient = apply(code, Op::real_div, a, b);
  quotient.optional =
      quotient.optional || code[b.reg()].origin != ir::Register::Origin::constant || code.is(b.reg(), 0);
  return quotient;
}

Value modulo(ir::Builder& code, const Value& a, const Value& b) {
  // A whole divisor is so much quicker that a param is built in.
  const auto known = code.known(real_of(code, b));
  Value divisor = known && !code.is_real(a.reg()) ? number(code, ir::real_of(*known)) : b;
  divisor.optional = b.optional;
  if (!both_whole(code, a, divisor) || code.range(divisor.reg()).lo <= 0) return apply(code, Op::real_mod, a, b);
  return with_nils(code, a, divisor, code.pure(Op::mod, a.reg(), divisor.reg()));
}

Value least(ir::Builder& code, const Value& a, const Value& b) { return extreme(code, Op::min, a, b); }

Value greatest(ir::Builder& code, const Value& a, const Value& b) { return extreme(code, Op::max, a, b); }

}  // namespace gridrule::check
