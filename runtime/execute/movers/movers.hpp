// A sync pass in which occupants move or give birth, or on a crowd.
#pragma once

#include "runtime/execute/core/engine.hpp"

namespace gridrule {

// Everyone takes a turn as if it won every free cell that it asks for. Those who lose one take their turns again, with
// the same draws, until nobody loses. Only then does the world change.
void take_movers_turns(Engine& engine, const ir::Behaviour& behaviour, const PassPlan& plan, std::uint64_t phase_key);

}  // namespace gridrule
