// How long code may run, which tells where it must look whether its run has been cancelled.
#pragma once

#include "dsl/ir/function.hpp"

namespace gridrule::ir {

// The most instructions that one pass through the block may run. Services count as many.
double most_work(const Function& function, const Block& block);

}  // namespace gridrule::ir
