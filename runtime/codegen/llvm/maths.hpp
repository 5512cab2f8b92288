// Calls to the functions of dsl/ir/math.hpp, for one number or for all lanes.
#pragma once

#include "runtime/codegen/llvm/emitter.hpp"

namespace gridrule::native {

// The instruction is one that ir::is_costly. The arguments are all scalars or all vectors.
llvm::Value* call_maths(Emitter& emit, ir::Op op, llvm::ArrayRef<llvm::Value*> arguments);

}  // namespace gridrule::native
