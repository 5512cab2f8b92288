#include "dsl/analysis/verify.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "dsl/ir/inference.hpp"

namespace gridrule::ir {
namespace {

class Verifier {
 public:
  explicit Verifier(const Function& function)
      : function_(function), written_(function.registers.size()), visible_(function.registers.size()) {
    check(function.body);
  }

  std::optional<std::string> flaw;

 private:
  void require(bool holds, const char* rule) {
    if (!holds && !flaw) flaw = fmt::format("in instruction {} of '{}', {}", checked_, function_.name, rule);
  }

  void check(const Block& block) {
    for (const Instruction& instruction : block) {
      ++checked_;
      for (const Reg operand : instruction.operands) {
        const auto index = static_cast<std::size_t>(operand);
        require(index < visible_.size() && (visible_[index] || function_[operand].origin != Register::Origin::computed),
                "an operand is not visible");
      }
      if (flaw) return;
      check_operands(instruction);
      if (instruction.result != Reg::none) {
        const auto index = static_cast<std::size_t>(instruction.result);
        require(!written_[index], "a register is written twice");
        written_[index] = visible_[index] = true;
      }
      enclosing_.push_back(&instruction);
      for (const Block& inner : instruction.blocks) check(inner);
      enclosing_.pop_back();
    }
    for (const Instruction& instruction : block) {
      if (instruction.result != Reg::none) visible_[static_cast<std::size_t>(instruction.result)] = false;
    }
  }

  void check_operands(const Instruction& instruction) {
    const std::vector<Reg>& operands = instruction.operands;
    const auto nth = [&](std::size_t n) { return function_[operands[n < operands.size() ? n : 0]]; };
    const auto is_its_scope = [&](const Instruction* outer) {
      return outer->op == Op::scope && outer->immediate == instruction.immediate;
    };
    switch (instruction.op) {
      case Op::lookup:
        return require(nth(0).range.within({0, std::ssize(function_.tables.at(instruction.immediate).entries) - 1}),
                       "an index may lie outside its table");
      case Op::set:
        return require(nth(0).type == function_.variables.at(instruction.immediate).type,
                       "a variable changes its type");
      case Op::store_next: return require(enclosing_.empty(), "a store_next is not in the outermost block");
      case Op::branch:
        return require(nth(0).range.within(flag_range) && instruction.blocks.size() == 2, "a branch is malformed");
      case Op::match: return require(operands.size() == 1 + 2 * instruction.blocks.size(), "a match is malformed");
      case Op::leave: return require(std::ranges::any_of(enclosing_, is_its_scope), "a leave is outside its scope");
      default: break;
    }
    if (!is_pure(instruction.op)) return;
    require(describe_result(instruction.op, nth(0), nth(1), nth(2)).type == function_[instruction.result].type,
            "a result has the wrong type");
    require((instruction.op != Op::div && instruction.op != Op::mod) || nth(1).range.lo > 0,
            "a divisor may not be positive");
  }

  const Function& function_;
  std::vector<bool> written_;
  std::vector<bool> visible_;
  std::vector<const Instruction*> enclosing_;
  int checked_ = 0;
};

}  // namespace

std::optional<std::string> find_flaw(const Function& function) { return Verifier(function).flaw; }

}  // namespace gridrule::ir
