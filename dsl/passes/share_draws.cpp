#include <algorithm>

#include "dsl/passes/passes.hpp"
#include "dsl/passes/rewriter.hpp"

namespace gridrule::ir {
namespace {

struct Draw {
  Reg result = Reg::none;
  Reg salt = Reg::none;  // The constant that it adds to the key.
};

// Those that the arm always makes.
std::vector<Draw> draws_in(const Rewriter& code, const Block& arm) {
  std::vector<Draw> draws;
  for (const Instruction& instruction : arm) {
    if (instruction.op != Op::scramble) continue;
    const Rewriter::Definition sum = code.definition(instruction.operands[0]);
    if (sum.op == Op::add && sum.operands[0] == Reg::key && code.is_constant(sum.operands[1]))
      draws.push_back({instruction.result, sum.operands[1]});
  }
  return draws;
}

}  // namespace

void share_draws(Function& function) {
  Rewriter code(function);
  code.rewrite([&](const Instruction& match) {
    // It pays if the background has an nth draw, as nearly every vector then needs it.
    if (match.op != Op::match || arm_range(function, match, 0).lo != code[match.operands[0]].range.lo) return;
    std::vector<std::vector<Draw>> arms;
    arms.reserve(match.blocks.size());
    for (const Block& arm : match.blocks) arms.push_back(draws_in(code, arm));
    for (std::size_t n = 0; n < arms[0].size(); ++n) {
      const Reg usual = arms[0][n].salt;
      Reg key = code.pure(Op::add, {Reg::key, usual});
      for (std::size_t arm = 1; arm < arms.size(); ++arm) {
        if (n >= arms[arm].size() || arms[arm][n].salt == usual) continue;
        const Reg taken = code.within(match.operands[0], arm_range(function, match, arm));
        key = code.pure(Op::select, {taken, code.pure(Op::add, {Reg::key, arms[arm][n].salt}), key});
      }
      const auto has_nth = [n](const std::vector<Draw>& draws) { return n < draws.size(); };
      if (std::ranges::count_if(arms, has_nth) < 2) return;
      const Reg shared = code.pure(Op::scramble, {key});
      for (const std::vector<Draw>& draws : arms) {
        if (has_nth(draws)) code.replace(draws[n].result, shared);
      }
    }
  });
}

}  // namespace gridrule::ir
