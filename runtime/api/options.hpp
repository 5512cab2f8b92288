// From the options that a user gives to those that a simulation takes. Both throw InputError.
#pragma once

#include "runtime/api/include/gridrule/gridrule.hpp"
#include "runtime/simulation/simulation.hpp"

namespace gridrule {

// A message points into `flag`.
EngineChoice engine_named(const std::string& name, const char* flag = "engine");
SimulationOptions simulation_options(const RunOptions& options);

}  // namespace gridrule
