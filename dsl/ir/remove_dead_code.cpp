#include <algorithm>
#include <ranges>
#include <vector>

#include "dsl/ir/remove_dead_code.hpp"

namespace gridrule::ir {
namespace {

class Liveness {
 public:
  explicit Liveness(const Function& function)
      : registers_(function.registers.size()), variables_(function.variables.size()) {
    // Going backwards finds nearly everything at once; a variable carried round a loop takes another pass.
    do {
      grew_ = false;
      mark(function.body);
    } while (grew_);
  }

  void sweep(Block& block) const {
    for (Instruction& instruction : block) {
      for (Block& inner : instruction.blocks) sweep(inner);
    }
    std::erase_if(block, [this](const Instruction& instruction) {
      const auto& blocks = instruction.blocks;
      return blocks.empty() ? !is_needed(instruction) : std::ranges::all_of(blocks, &Block::empty);
    });
  }

 private:
  [[nodiscard]] bool is_needed(const Instruction& instruction) const {
    switch (instruction.op) {
      case Op::store:
      case Op::store_next:
      case Op::fail:
      case Op::leave: return true;
      case Op::set: return variables_[instruction.immediate];
      case Op::call:
        if (has_effect(static_cast<Service>(instruction.immediate))) return true;
        [[fallthrough]];
      default: return registers_[static_cast<std::size_t>(instruction.result)];
    }
  }

  bool mark(const Block& block) {
    bool any = false;
    for (const Instruction& instruction : block | std::views::reverse) {
      bool needed = instruction.blocks.empty() && is_needed(instruction);
      for (const Block& inner : instruction.blocks) needed = mark(inner) || needed;
      if (!needed) continue;
      any = true;
      for (const Reg operand : instruction.operands) registers_[static_cast<std::size_t>(operand)] = true;
      if (instruction.op == Op::get && !variables_[instruction.immediate]) {
        variables_[instruction.immediate] = true;
        grew_ = true;
      }
    }
    return any;
  }

  std::vector<bool> registers_;
  std::vector<bool> variables_;
  bool grew_ = false;
};

void mark_tables(Block& block, std::vector<Table>& old_tables, std::vector<Word>& places, std::vector<Table>& kept) {
  for (Instruction& instruction : block) {
    for (Block& inner : instruction.blocks) mark_tables(inner, old_tables, places, kept);
    if (instruction.op != Op::lookup) continue;
    Word& place = places[instruction.immediate];
    if (place < 0) {
      place = std::ssize(kept);
      kept.push_back(std::move(old_tables[instruction.immediate]));
    }
    instruction.immediate = place;
  }
}

}  // namespace

void remove_dead_code(Function& function) {
  Liveness(function).sweep(function.body);

  std::vector<Word> places(function.tables.size(), -1);
  std::vector<Table> kept;
  mark_tables(function.body, function.tables, places, kept);
  function.tables = std::move(kept);
}

}  // namespace gridrule::ir
