// Rewrites a function that runs one actor at a time, to the same effect, before it is compiled.
#pragma once

#include "dsl/ir/program.hpp"

namespace gridrule {

// Species whose rules differ only in constants share one arm, so that the processor need not guess who is next.
void merge_species(ir::Function& function);

// With all such rewrites.
ir::Function rewrite_for_turns(const ir::Program& program, ir::FunctionId function);

}  // namespace gridrule
