// Where an open plane's occupants are, as a snapshot packs it. docs/sharing.md describes the bytes.
#pragma once

#include <cstdint>
#include <vector>

#include "dsl/document/packing.hpp"
#include "runtime/state/world.hpp"

namespace gridrule::formats {

// Equal squares are kept once, so one occupant here may stand for many.
class PackedTree {
 public:
  // Writes the shape.
  PackedTree(const World& world, document::Packer& packer);
  // Reads one, whose occupants are still to be given their values. Throws InputError.
  PackedTree(const World& world, document::Unpacker& unpacker);

  [[nodiscard]] Word occupants() const { return std::ssize(occupants_); }
  [[nodiscard]] Word value(ir::ColumnId column, Word occupant) const;
  // Only of one that was written.
  [[nodiscard]] Cell a_place_of(Word occupant) const;
  // Only of one that was read, as is `tree`.
  void set_value(ir::ColumnId column, Word occupant, Word value);
  [[nodiscard]] Quadtree tree() const;

 private:
  void list_occupants(std::span<const Word> masks);

  const CellCode& code_;
  Word planes_;
  std::vector<std::uint64_t> leaves_;
  std::vector<Word> occupants_;  // 64 * leaf + bit
  std::vector<Cell> corners_;    // By leaf.
  // For each level above the leaves, four children a node. They count from 1 in the level below, and 0 is empty.
  std::vector<std::vector<Word>> levels_;
  Cell corner_;
};

}  // namespace gridrule::formats
