// Random bits, and a short way to compare them with a chance.
#pragma once

#include "runtime/codegen/llvm/emitter.hpp"

namespace gridrule::native {

// As ir::scramble.
llvm::Value* scramble(Emitter& emit, llvm::Value* bits);

// Whether each lane's `draw` is less than a limit from 0 to 2^53. Null unless the draw is the upper 53 bits of a
// scramble, and the limit is known from the start of the code.
llvm::Value* is_draw_below(Emitter& emit, llvm::Value* draw, llvm::Value* limit);

}  // namespace gridrule::native
