// The reference engine's step on an open plane, which defines its meaning.
#pragma once

#include "runtime/execute/routines.hpp"
#include "runtime/state/world.hpp"

namespace gridrule {

// Every cell that could see anything but the background at rest takes its turn. If one fails, the first by rows is
// left in the frame and nothing changes. Throws std::bad_alloc rather than pass the memory limit.
void take_plain_step(World& world, const ir::Function& function, const Routine<TurnCode>& turn, Frame& frame,
                     std::uint64_t phase_key);

}  // namespace gridrule
