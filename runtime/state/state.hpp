// The world's state as the language sees it, whatever its layout and whatever the dead left in their columns.
#pragma once

#include <string>
#include <vector>

#include "runtime/state/world.hpp"

namespace gridrule {

// One of the columns that make up a layer's state.
struct OccupantColumn {
  ir::ColumnId column = 0;
  bool holds_data = false;
  std::vector<Word> kept_bits;  // By species: none if it lacks the field. Empty when all have it.

  [[nodiscard]] bool is_held_by(Word species) const { return kept_bits.empty() || kept_bits[species] != 0; }
};

// The species first. Outside a crowd, this is CellCode's order.
std::vector<OccupantColumn> columns_of_occupants(const ir::Program& program, const ir::Layer& layer);

// Covers every occupant, field and global. 16 hexadecimal digits.
std::string hash_of(const World& world);

// The numbers of every global, to compare later ones with.
std::vector<Word> global_words(const World& world);

// A column's number for the occupant of that cell or slot, whichever the column goes by, or for the world.
Word word_at(const World& world, ir::ColumnId column, Cell cell, Word slot);
// A direction is its name or [dx, dy], and a species or colour is text.
ir::Datum value_of(const World& world, const ir::Variable& variable, Cell cell = {}, Word slot = 0);

}  // namespace gridrule
