// The reference engine's step on an open plane, which defines its meaning.
#pragma once

#include "runtime/execute/core/engine.hpp"

namespace gridrule {

// Every cell that could see anything but the background at rest takes its turn. If one fails, nothing changes, and
// the first by rows is thrown.
void take_plain_step(Engine& engine, const ir::Behaviour& behaviour, const PassPlan& plan, std::uint64_t phase_key);

}  // namespace gridrule
