#include "dsl/passes/passes.hpp"
#include "dsl/passes/rewriter.hpp"

namespace gridrule::ir {

void store_moves(Function& function, const Program& program, LayerId id) {
  const Layer& layer = program.layers[id];
  bool needs_chains = function.footprint.loaded.contains(layer.crowd->first);
  for_each_instruction(function.body, [&](const Instruction& instruction) {
    // Vacant cells are counted from the chains.
    if (calls(instruction, Service::population))
      needs_chains = needs_chains || function[instruction.operands[0]].range.holds(layer.background);
  });
  if (needs_chains) return;
  Rewriter code(function);
  code.rewrite([&](const Instruction& instruction) {
    const std::vector<Reg>& operands = instruction.operands;
    if (!calls(instruction, Service::crowd_move) || code[operands[0]].range != Range{id, id}) return;
    code.write({.op = Op::store, .operands = {operands[1], operands[2]}, .immediate = layer.crowd->x});
    code.write({.op = Op::store, .operands = {operands[1], operands[3]}, .immediate = layer.crowd->y});
    code.remove();
  });
}

}  // namespace gridrule::ir
