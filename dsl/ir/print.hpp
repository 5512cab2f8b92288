#pragma once

#include <string>

#include "dsl/ir/program.hpp"

namespace gridrule::ir {

std::string to_text(const Program& program, const Function& function);

}  // namespace gridrule::ir
