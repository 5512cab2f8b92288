#include "dsl/analysis/dependence.hpp"

#include "dsl/analysis/variation.hpp"

namespace gridrule::ir {
namespace {

// The instructions that lead from a chooser are written again for each of its values.
constexpr int most_copied = 24;

}  // namespace

Dependences::Dependences(const Function& function, Word most_values, bool in_lanes)
    : registers_(function.registers.size()) {
  const Variation variation = in_lanes ? variation_in_lanes(function) : Variation{};
  registers_[0].on_position = registers_[1].on_position = true;
  registers_[2].is_simple = registers_[3].is_simple = false;
  for_each_instruction(function.body, [&](const Instruction& instruction) {
    if (instruction.result == Reg::none) return;
    const Op op = instruction.op;
    Dependence found = of(instruction.operands);
    const bool reads_world = op == Op::load && instruction.operands.empty();
    // A divisor is positive only for the values that the chooser really takes.
    const bool may_trap = (op == Op::div || op == Op::mod) && !function[instruction.operands[1]].known();
    found.is_simple = found.is_simple && !may_trap && (is_pure(op) || op == Op::lookup || reads_world);
    found.on_world = found.on_world || reads_world;
    // `mod` is written with jumps, which cannot be moved to the code's start.
    found.is_costly = found.chooser != Reg::none && (found.is_costly || (is_costly(op) && op != Op::real_mod));

    const Register& result = function[instruction.result];
    const bool has_few_values = result.type == Type::whole && result.range.within({-(1 << 30), 1 << 30}) &&
                                result.range.hi - result.range.lo < most_values;
    const bool may_choose = has_few_values && (!in_lanes || variation[instruction.result] == Spread::varying);
    if (may_choose && (!found.is_simple || (found.on_position && found.chooser == Reg::none)))
      found = {.chooser = instruction.result};
    registers_[static_cast<std::size_t>(instruction.result)] = found;
  });
}

Dependence Dependences::of(const std::vector<Reg>& operands) const {
  Dependence all{.instructions = 1};
  for (const Reg operand : operands) {
    const Dependence& one = of(operand);
    const bool agree = one.chooser == Reg::none || all.chooser == Reg::none || one.chooser == all.chooser;
    all.is_simple = all.is_simple && one.is_simple && agree;
    all.on_world = all.on_world || one.on_world;
    all.on_position = all.on_position || one.on_position;
    all.is_costly = all.is_costly || one.is_costly;
    if (one.chooser == Reg::none) continue;
    all.chooser = one.chooser;
    all.instructions += one.instructions;
  }
  all.is_simple = all.is_simple && all.instructions <= most_copied;
  return all;
}

}  // namespace gridrule::ir
