#pragma once

#include "dsl/ir/function.hpp"

namespace gridrule::ir {

// The instructions whose results nothing needs, and the tables that nothing looks up.
void remove_dead_code(Function& function);

}  // namespace gridrule::ir
