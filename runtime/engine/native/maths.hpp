// Calls to the functions of dsl/ir/math.hpp, which take one lane at a time.
#pragma once

#include "runtime/engine/native/emitter.hpp"

namespace gridrule::native {

// The arguments are all scalars or all vectors. If they are `repetitive`, lanes that agree share one call.
llvm::Value* call_maths(Emitter& emit, llvm::Value* function, llvm::ArrayRef<llvm::Value*> arguments, bool repetitive);

}  // namespace gridrule::native
