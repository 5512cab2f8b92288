#pragma once

#include "dsl/ir/function.hpp"

namespace gridrule::ir {

// What a pure instruction's result is known to be, given its operands. Absent operands are ignored.
Register describe_result(Op op, const Register& a, const Register& b, const Register& c);
Register describe_constant(Type type, Word value, Register::Origin origin = Register::Origin::constant);
// Of a `lookup` in it.
Register describe_entry(const Table& table);

}  // namespace gridrule::ir
