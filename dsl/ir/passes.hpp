// Passes over finished functions, and questions about them.
#pragma once

#include <string>

#include "dsl/ir/program.hpp"
#include "dsl/ir/service.hpp"

namespace gridrule::ir {

// What a pure instruction's result is known to be, given its operands. Absent operands are ignored.
Register describe_result(Op op, const Register& a, const Register& b, const Register& c);

void remove_dead_code(Function& function);

// With only the registers that it uses, in that order. Other values of params then leave their places as they are.
Function renumbered(Function function);

Usage usage_of(const Function& function);

std::string to_text(const Program& program, const Function& function);

}  // namespace gridrule::ir
