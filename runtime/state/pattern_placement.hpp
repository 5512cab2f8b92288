// A pattern's placement on a bounded grid.
#pragma once

#include <functional>

#include "runtime/state/world.hpp"

namespace gridrule {

// Visits each cell of the frame row by row, with its place on the grid.
void for_each_pattern_cell(const ir::Placement& placement, const ir::Grid& grid,
                           const std::function<void(Cell, const ir::Placement::Entry&)>& visit);

// A row at a time, on a layer of capacity 1 whose species have no fields to be born with.
void write_pattern(World& world, const ir::Placement& placement);

}  // namespace gridrule
