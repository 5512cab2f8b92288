#include "dsl/passes/passes.hpp"
#include "dsl/passes/rewriter.hpp"

namespace gridrule::ir {

void lower_match(Function& function, Target target) {
  Rewriter code(function);
  code.rewrite([&](Instruction& match) {
    if (match.op != Op::match) return;
    const auto branch_for = [&](std::size_t arm, Block otherwise) {
      Instruction branch{.op = Op::branch,
                         .operands = {code.within(match.operands[0], arm_range(function, match, arm))}};
      branch.blocks.push_back(std::move(match.blocks[arm]));
      branch.blocks.push_back(std::move(otherwise));
      code.write(std::move(branch));
    };
    // Lanes go through every arm. One actor is asked no more once it has found its own.
    Block rest;
    for (std::size_t arm = 0; target == Target::vector_rows && arm < match.blocks.size(); ++arm) branch_for(arm, {});
    for (std::size_t arm = match.blocks.size(); target != Target::vector_rows && arm-- > 0;)
      rest = code.block_of([&] { branch_for(arm, std::move(rest)); });
    for (Instruction& instruction : rest) code.write(std::move(instruction));
    code.remove();
  });
}

}  // namespace gridrule::ir
