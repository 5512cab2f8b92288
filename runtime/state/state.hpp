// The world's state as the language sees it, whatever its layout and whatever the dead left in their columns.
#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "runtime/state/world.hpp"

namespace gridrule {

// One of the columns that make up a layer's state.
struct OccupantColumn {
  ir::ColumnId column = 0;
  bool holds_data = false;
  std::vector<Word> kept_bits;  // By species: none if it lacks the field. Empty when all have it.
  // If its words are ids or handles of field lists. A list of fixed length has a part for each item.
  const ir::Variable* indirect = nullptr;
  Word item = 0;

  [[nodiscard]] bool is_held_by(Word species) const { return kept_bits.empty() || kept_bits[species] != 0; }
};

// The species first. Outside a crowd, this is CellCode's order.
std::vector<OccupantColumn> columns_of_occupants(const ir::Program& program, const ir::Layer& layer);

// Covers every occupant, field and global. 16 hexadecimal digits.
std::string hash_of(const World& world);

// For such a word, one that is the same for equal states.
Word meaning_of(const World& world, const ir::Variable& variable, Word word, Word item);

// Tells whether a step, or with `stage` one round of that, changes any occupant or global.
class ChangeWatch {
 public:
  ChangeWatch(World& world, const ir::Stage* stage);

  void remember();
  bool has_changed();

 private:
  World& world_;
  std::unique_ptr<Domain::Watch> cells_;
  std::vector<Word> globals_;
};

// Calls visit(variable, cell, slot) for each global and each occupant's field that `is_wanted`. Not on an open plane's
// cells.
void for_each_holder(const World& world, const std::function<bool(const ir::Variable&)>& is_wanted,
                     const std::function<void(const ir::Variable&, Cell, Word slot)>& visit);
// A column's number for the occupant of that cell or slot, whichever the column goes by, or for the world.
Word word_at(const World& world, ir::ColumnId column, Cell cell, Word slot);
void set_word_at(World& world, ir::ColumnId column, Cell cell, Word slot, Word word);
inline bool is_centre(double x, double y) { return x == std::floor(x) + 0.5 && y == std::floor(y) + 0.5; }
// A direction is its name or [dx, dy], a species or colour is text, a vector or place is [x, y], and an occupant is its
// id.
ir::Datum value_of(const World& world, const ir::Variable& variable, Cell cell = {}, Word slot = 0);

}  // namespace gridrule
