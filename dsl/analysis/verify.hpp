#pragma once

#include <optional>
#include <string>

#include "dsl/ir/function.hpp"

namespace gridrule::ir {

// The first rule of function.hpp that the function breaks.
std::optional<std::string> find_flaw(const Function& function);

}  // namespace gridrule::ir
