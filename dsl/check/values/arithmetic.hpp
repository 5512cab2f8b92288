// Numbers are doubles. Whole ones stay in whole registers for as long as their ranges prove the result the same.
#pragma once

#include "dsl/check/lower/lowering.hpp"

namespace gridrule::check {

using Combine = Value (*)(ir::Builder&, const Value&, const Value&);

// Two vectors are added and subtracted, and one is multiplied and divided by a number.
Value add(ir::Builder& code, const Value& a, const Value& b);
Value subtract(ir::Builder& code, const Value& a, const Value& b);
Value multiply(ir::Builder& code, const Value& a, const Value& b);
Value divide(ir::Builder& code, const Value& a, const Value& b);
Value modulo(ir::Builder& code, const Value& a, const Value& b);
Value least(ir::Builder& code, const Value& a, const Value& b);
Value greatest(ir::Builder& code, const Value& a, const Value& b);

inline bool is_like_vector(const Value& value) { return value.kind == Kind::vector || value.kind == Kind::direction; }
// An instruction on reals.
Value apply(ir::Builder& code, Op op, const Value& a);
Value apply(ir::Builder& code, Op op, const Value& a, const Value& b);

}  // namespace gridrule::check
