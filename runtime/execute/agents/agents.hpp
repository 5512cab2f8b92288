// The turns of a layer whose actors go one after another, and change the world in place.
#pragma once

#include "runtime/execute/core/engine.hpp"

namespace gridrule {

// Everyone who acts in `behaviour`, in the layer's order.
void take_agent_turns(Engine& engine, ir::LayerId layer, const ir::Behaviour& behaviour, std::uint64_t phase_key);

}  // namespace gridrule
