// Running worlds from tests.
#pragma once

#include <string>
#include <vector>

#include "runtime/simulation/simulation.hpp"

namespace gridrule::testing {

inline document::Document read_text(const std::string& text) { return read_world(make_source("world.yaml", text)); }

inline ProgramPtr compile_text(const std::string& text) { return compile(read_text(text)); }

inline ProgramPtr compile_example(const std::string& name, const Overrides& overrides = {}) {
  document::Document document = read_world(name);
  apply(overrides, document);
  return compile(document);
}

// Those that this build has.
inline std::vector<EngineChoice> engines() {
  if (!has_native_engine()) return {EngineChoice::reference};
  return {EngineChoice::reference, EngineChoice::native};
}

inline SimulationOptions with_seed(std::int64_t seed, EngineChoice engine = EngineChoice::automatic) {
  return {.seed = seed, .engine = {.choice = engine}};
}

}  // namespace gridrule::testing
