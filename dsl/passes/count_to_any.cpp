#include "dsl/passes/passes.hpp"
#include "dsl/passes/rewriter.hpp"

namespace gridrule::ir {
namespace {

// Whether any of the flags in a sum is set, or none if it is no such sum, or is needed for more.
Reg any_term(Rewriter& code, const std::vector<int>& uses, Reg sum) {
  if (code[sum].range.within(flag_range)) return sum;
  const Rewriter::Definition added = code.definition(sum);
  if (added.op != Op::add || uses[static_cast<std::size_t>(sum)] > 1) return Reg::none;
  const Reg left = any_term(code, uses, added.operands[0]);
  const Reg right = any_term(code, uses, added.operands[1]);
  return left == Reg::none || right == Reg::none ? Reg::none : code.pure(Op::bit_or, {left, right});
}

}  // namespace

void count_to_any(Function& function) {
  std::vector<int> uses(function.registers.size());
  for_each_instruction(function.body, [&](const Instruction& instruction) {
    for (const Reg operand : instruction.operands) ++uses[static_cast<std::size_t>(operand)];
  });
  Rewriter code(function);
  code.rewrite([&](const Instruction& comparison) {
    if (comparison.op == Op::less && code[comparison.operands[0]].range == Range{0, 0})
      code.replace(comparison.result, any_term(code, uses, comparison.operands[1]));
  });
}

}  // namespace gridrule::ir
