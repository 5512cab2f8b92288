#include "dsl/ir/positions.hpp"

#include <algorithm>
#include <utility>

namespace gridrule::ir {
namespace {

// Sums of these cannot overflow.
constexpr Range followed_offsets{-(Word{1} << 40), Word{1} << 40};
// A position that still moves after so many passes is being walked along by a loop.
constexpr int most_passes = 4;

constexpr Position some_constant{.or_constant = true};
constexpr Position other{.is_other = true};

// Position{} is no value yet.
Position either_of(const Position& a, const Position& b) {
  if (a == Position{} || b == Position{}) return a == Position{} ? b : a;
  if (a.is_other || b.is_other || (a.axis != b.axis && a.axis != Reg::none && b.axis != Reg::none)) return other;
  return {a.axis != Reg::none ? a.axis : b.axis, hull(a.offsets, b.offsets), a.or_constant || b.or_constant};
}

}  // namespace

Positions::Positions(const Function& function)
    : function_(function),
      registers_(function.registers.size(), some_constant),
      variables_(function.variables.size()),
      variable_read_(function.variables.size()) {
  registers_[0] = {Reg::x};
  registers_[1] = {Reg::y};
  registers_[2] = registers_[3] = other;
  for (; std::exchange(unsettled_, false); ++passes_) {
    escape_ = false;
    for_each_instruction(function.body, [this](const Instruction& instruction) { follow(instruction); });
  }
}

Position Positions::result_of(const Instruction& instruction) const {
  const std::vector<Reg>& operands = instruction.operands;
  if (instruction.op == Op::get) return variables_[instruction.immediate];
  if (instruction.op == Op::select) return either_of(of(operands[1]), of(operands[2]));
  if (instruction.op != Op::add) return other;
  const std::size_t moved = of(operands[0]).axis != Reg::none ? 0 : 1;
  Position position = of(operands[moved]);
  const Range by = function_[operands[1 - moved]].range;
  if (position.axis == Reg::none || of(operands[1 - moved]).axis != Reg::none || !by.within(followed_offsets) ||
      !position.offsets.within(followed_offsets))
    return other;
  position.offsets = {position.offsets.lo + by.lo, position.offsets.hi + by.hi};
  return position;
}

void Positions::follow(const Instruction& instruction) {
  Position made = other;
  if (instruction.result != Reg::none)
    made = registers_[static_cast<std::size_t>(instruction.result)] = result_of(instruction);
  if (instruction.op == Op::get) variable_read_[instruction.immediate] = true;
  if (instruction.op == Op::set) {
    Position& held = variables_[instruction.immediate];
    made = either_of(held, of(instruction.operands[0]));
    // In a loop, a variable is read above where it is set.
    if (made != held && variable_read_[instruction.immediate]) {
      unsettled_ = true;
      if (passes_ >= most_passes) made = other;
    }
    held = made;
  }
  if (instruction.op == Op::fail) return;
  const std::size_t coordinates = touches_cell(instruction) ? 2 : 0;
  for (std::size_t i = 0; i < instruction.operands.size(); ++i) {
    const Position& given = of(instruction.operands[i]);
    const bool is_followed = i < coordinates ? given.axis == (i == 0 ? Reg::x : Reg::y) : made.axis == given.axis;
    escape_ = escape_ || (given.axis != Reg::none && (!is_followed || given.or_constant));
  }
}

}  // namespace gridrule::ir
