// What placing asks of an open plane. These throw std::bad_alloc rather than pass the memory limit.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "runtime/state/world.hpp"

namespace gridrule {

// Gives each background of the start's area one of `species`, none of which has fields, or past their end leaves it.
// `choose` gives the choices for a row, from the cell x + y * width on.
void fill_plane(World& world, std::span<const Word> species, const std::function<void(Word, std::span<int>)>& choose);

// How many cells of the start's area hold the background; and one of them, as x + y * width, if there is one.
Word room_on_plane(const World& world);
Word vacant_cell_on_plane(const World& world, std::uint64_t bits);

// `add` places one occupant, with its fields.
void place_pattern_on_plane(World& world, const ir::Placement& placement,
                            const std::function<void(Cell, const ir::Placement::Entry&)>& add);

}  // namespace gridrule
