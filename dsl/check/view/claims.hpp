// Moves and births in a sync turn, which claim cells that were free before the pass.
#pragma once

#include "dsl/check/view/variables.hpp"

namespace gridrule::check {

// Where the actor will stand: its cell, or on an exact layer its position. Nothing if it cannot have moved yet.
std::optional<Point> after_earlier_moves(Lowering& low);
// On a layer of capacity 1. Each gives a flag: whether it succeeds, as far as is known in this round.
Reg claim_to_move(Lowering& low, Point to, Reg possible, const Span& asked);
Reg may_bear_at(Lowering& low, ir::LayerId layer, Point at, const Span& asked);
// Gives the newborn's spot.
Value plan_birth(Lowering& low, const Newborn& newborn);

}  // namespace gridrule::check
