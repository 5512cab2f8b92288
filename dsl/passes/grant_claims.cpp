#include "dsl/passes/passes.hpp"
#include "dsl/passes/rewriter.hpp"

namespace gridrule::ir {

void grant_claims(Function& function) {
  Rewriter code(function);
  code.rewrite([&](const Instruction& instruction) {
    if (calls(instruction, Service::is_denied)) code.replace(instruction.result, code.whole(0));
  });
}

}  // namespace gridrule::ir
