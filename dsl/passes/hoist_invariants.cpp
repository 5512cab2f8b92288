#include <algorithm>

#include "dsl/analysis/dependence.hpp"
#include "dsl/passes/passes.hpp"
#include "dsl/passes/rewriter.hpp"

namespace gridrule::ir {

void hoist_invariants(Function& function) {
  const Dependences dependences(function);
  std::vector<bool> hoisted(function.registers.size());
  const auto is_ready = [&](Reg operand) {
    return function[operand].known() || hoisted[static_cast<std::size_t>(operand)];
  };
  Rewriter code(function);
  code.rewrite([&](const Instruction& instruction) {
    // `mod` is written with jumps, which cannot be added to the code's start.
    if (instruction.result == Reg::none || !dependences.of(instruction.result).is_invariant() ||
        instruction.op == Op::real_mod || !std::ranges::all_of(instruction.operands, is_ready))
      return;
    hoisted[static_cast<std::size_t>(instruction.result)] = true;
    ++function.invariant_prefix;
    code.move_to_start();
  });
}

}  // namespace gridrule::ir
