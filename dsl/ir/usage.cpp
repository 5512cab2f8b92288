#include <algorithm>

#include "dsl/ir/passes.hpp"

namespace gridrule::ir {
namespace {

double cost_of(const Function& function, const Block& block) {
  constexpr double usual_rounds = 8;
  double cost = 0;
  for (const Instruction& instruction : block) {
    double inner = 0;
    for (const Block& part : instruction.blocks) inner += cost_of(function, part);
    if (instruction.op == Op::branch) inner /= 2;
    if (instruction.op == Op::repeat) {
      const Register& count = function[instruction.operands[0]];
      inner *= count.known() && count.value != until_left ? static_cast<double>(count.value) : usual_rounds;
    }
    cost += 1 + inner;
  }
  return cost;
}

}  // namespace

Usage usage_of(const Function& function) {
  Usage usage{.cost = cost_of(function, function.body)};
  for_each_instruction(function.body, [&](const Instruction& instruction) {
    ++usage.size;
    usage.draws = usage.draws || std::ranges::count(instruction.operands, Reg::key) > 0;
    const auto column = static_cast<ColumnId>(instruction.immediate);
    if (instruction.op == Op::load) usage.loaded.insert(column);
    if (instruction.op == Op::store) usage.stored.insert(column);
    if (instruction.op == Op::store_next) usage.stored_next.insert(column);
    if (instruction.op == Op::call) usage.services.insert(static_cast<Service>(instruction.immediate));
  });
  return usage;
}

}  // namespace gridrule::ir
