// A sync layer's turn: every cell reads the current columns and writes the next, in bands of rows, one a thread.
#pragma once

#include "runtime/execute/core/engine.hpp"
#include "runtime/state/placements.hpp"

namespace gridrule {

void take_sync_turns(Engine& engine, ir::LayerId layer, const ir::Behaviour& behaviour, std::uint64_t phase_key);

// How many threads a turn of the whole grid is worth.
int bands_for(Engine& engine, Strategy strategy, const ir::Footprint& footprint);

// It takes a background's births in rows too, where it can.
Placer make_placer(Engine& engine);

}  // namespace gridrule
