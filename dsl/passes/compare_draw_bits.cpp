#include "dsl/analysis/dependence.hpp"
#include "dsl/passes/passes.hpp"
#include "dsl/passes/rewriter.hpp"

namespace gridrule::ir {

void compare_draw_bits(Function& function) {
  constexpr Word draws = Word{1} << 53;
  const Dependences dependences(function);
  Rewriter code(function);
  code.rewrite([&](const Instruction& comparison) {
    if (comparison.op != Op::real_less || !dependences.of(comparison.operands[1]).is_invariant()) return;
    const Rewriter::Definition scaled = code.definition(comparison.operands[0]);
    if (scaled.op != Op::real_mul || !code.is_constant(scaled.operands[1]) ||
        code[scaled.operands[1]].value != word_of(0x1p-53))
      return;
    const Rewriter::Definition converted = code.definition(scaled.operands[0]);
    if (converted.op != Op::to_real || !code[converted.operands[0]].range.within({0, draws - 1})) return;
    const Reg down = code.pure(Op::real_mul, {comparison.operands[1], code.constant(Type::real, word_of(-0x1p53))});
    const Reg ceiling = code.pure(Op::negate, {code.pure(Op::floor, {down})});
    const Reg bound = code.pure(Op::to_whole, {ceiling, code.whole(0), code.whole(draws)});
    code.replace(comparison.result, code.pure(Op::less, {converted.operands[0], bound}));
  });
}

}  // namespace gridrule::ir
