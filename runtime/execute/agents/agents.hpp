// The turns of a layer whose actors go one after another, and change the world in place.
#pragma once

#include "runtime/execute/core/engine.hpp"

namespace gridrule {

// Everyone who acts in `behaviour`, in its order.
void take_agent_turns(Engine& engine, const ir::Behaviour& behaviour, const PassPlan& plan, std::uint64_t phase_key);

}  // namespace gridrule
