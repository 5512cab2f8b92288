#include <utility>

#include "dsl/passes/passes.hpp"

namespace gridrule::ir {

void renumber(Function& function) {
  const std::vector<Register> before = std::exchange(function.registers, {});
  std::vector<Reg> places(before.size(), Reg::none);
  const auto move = [&](Reg& reg) {
    const auto index = static_cast<std::size_t>(reg);
    if (places[index] == Reg::none) {
      places[index] = static_cast<Reg>(function.registers.size());
      function.registers.push_back(before[index]);
    }
    reg = places[index];
  };
  for (Reg argument : {Reg::x, Reg::y, Reg::slot, Reg::key}) move(argument);
  for_each_instruction(function.body, [&](Instruction& instruction) {
    for (Reg& operand : instruction.operands) move(operand);
    if (instruction.result != Reg::none) move(instruction.result);
  });
}

}  // namespace gridrule::ir
