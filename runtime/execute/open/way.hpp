// How the native engine steps an open world.
#pragma once

#include <cstdint>

#include "runtime/execute/plan.hpp"

namespace gridrule {

enum class OpenWay : std::uint8_t { tiles, blocks, plain };

// These are for a world whose layer has a turn.
OpenWay open_way(const ir::Program& program, const LayerPlan& plan);
// Whether what a turn does follows from the nearby cells alone.
bool is_timeless(const ir::Program& program);

}  // namespace gridrule
