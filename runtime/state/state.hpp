// The world's state as the language sees it, whatever its layout and whatever the dead left in their columns.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "runtime/state/world.hpp"

namespace gridrule {

// Covers every occupant, field and global. 16 hexadecimal digits.
std::string hash_of(const World& world);

// A copy of the state, to compare a later one with.
class Remembered {
 public:
  explicit Remembered(const World& world);

  void remember(const World& world);
  [[nodiscard]] bool differs_from(const World& world) const;

 private:
  Storage storage_;
  std::vector<const Storage*> sources_;  // By column: where its earlier numbers are.
  std::vector<Word> crowd_ends_;         // By layer.
  std::optional<Quadtree> plane_;
};

// A column's number for the occupant of that cell or slot, whichever the column goes by, or for the world.
Word word_at(const World& world, ir::ColumnId column, Cell cell, Word slot);
// A direction is its name or [dx, dy], and a species or colour is text.
ir::Datum value_of(const World& world, const ir::Variable& variable, Cell cell = {}, Word slot = 0);

}  // namespace gridrule
