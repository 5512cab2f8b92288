#include <map>

#include "dsl/analysis/dependence.hpp"
#include "dsl/passes/passes.hpp"
#include "dsl/passes/rewriter.hpp"

namespace gridrule::ir {
namespace {

// Up to so many selects are quicker than a function of math.hpp, and than a gather.
constexpr Word most_results_in_a_turn = 17;
constexpr Word most_results_in_lanes = 25;
constexpr Word most_cells = 9;

class Tabulator {
 public:
  Tabulator(Function& function, Target target)
      : in_lanes_(target == Target::vector_rows),
        dependences_(function, in_lanes_ ? most_results_in_lanes : most_results_in_a_turn, in_lanes_),
        code_(function) {
    code_.rewrite([this](const Instruction& instruction) { visit(instruction); });
  }

 private:
  void visit(const Instruction& instruction) {
    if (instruction.result == Reg::none) return;
    const Dependence given = dependences_.of(instruction.operands);
    // Only in lanes is what follows from a global worked out once for all cells.
    if (!given.is_simple || given.chooser == Reg::none || (given.on_world && !in_lanes_)) return;
    const Range values = code_[given.chooser].range;
    const Dependence& result = dependences_.of(instruction.result);
    const bool is_near_cell =
        in_lanes_ && instruction.op == Op::load && touches_cell(instruction) && values.hi - values.lo < most_cells;
    const bool is_costly_real =
        result.is_simple && result.is_costly && !result.on_position && code_[instruction.result].type == Type::real;
    if (is_near_cell || is_costly_real) code_.replace(instruction.result, choice(instruction, given.chooser, values));
  }

  Reg choice(const Instruction& instruction, Reg chooser, Range values) {
    if (values.lo == values.hi) {
      std::map<Reg, Reg> copies{{chooser, code_.whole(values.lo)}};
      if (instruction.op != Op::load) return copy(instruction.result, copies);
      const std::vector<Reg> cell{copy(instruction.operands[0], copies), copy(instruction.operands[1], copies)};
      return code_.write({Op::load, Reg::none, cell, instruction.immediate}, code_[instruction.result]);
    }
    const Word middle = values.lo + (values.hi - values.lo + 1) / 2;
    const Reg lower = choice(instruction, chooser, {values.lo, middle - 1});
    const Reg upper = choice(instruction, chooser, {middle, values.hi});
    return code_.pure(Op::select, {code_.pure(Op::less, {chooser, code_.whole(middle)}), lower, upper});
  }

  // Writes the register's instructions again, for the value of the chooser that `copies` starts with.
  Reg copy(Reg reg, std::map<Reg, Reg>& copies) {
    if (dependences_.of(reg).chooser == Reg::none) return reg;
    if (const auto made = copies.find(reg); made != copies.end()) return made->second;
    const Rewriter::Definition definition = code_.definition(reg);
    std::vector<Reg> operands;
    for (const Reg operand : definition.operands) {
      if (operand != Reg::none) operands.push_back(copy(operand, copies));
    }
    return copies[reg] = definition.op == Op::lookup ? code_.lookup(definition.immediate, operands[0])
                                                     : code_.pure(definition.op, operands);
  }

  bool in_lanes_;
  Dependences dependences_;
  Rewriter code_;
};

}  // namespace

void tabulate(Function& function, Target target) { const Tabulator done(function, target); }

}  // namespace gridrule::ir
