// Why a world runs as it does.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runtime/api/options.hpp"

namespace gridrule {

// Each layer's engine and shape, and what keeps it from a faster one.
std::string explain_layers(const ir::Program& program, const RunOptions& options);
std::string explain_code(const ir::Program& program);
// The turns that begin at the cell in the step after this one. The run is left as it is.
std::string explain_cell(const Run& run, Cell cell);

// "(> energy 15) = false", for a note of kind `value`.
std::string describe_value(const Simulation::Note& note);

}  // namespace gridrule
