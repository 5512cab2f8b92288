// A world's state, kept to go back to.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "runtime/state/world.hpp"

namespace gridrule {

struct WorldCopy {
  WorldCopy(std::shared_ptr<const ir::Program> of, const World& world);
  WorldCopy(const WorldCopy&) = delete;
  WorldCopy& operator=(const WorldCopy&) = delete;
  ~WorldCopy() = default;

  // The world may come from the same file with other params, and have another layout.
  // Throws InputError, having changed nothing, if its size, species, fields or ranges do not fit.
  void restore_into(World& world) const;

  std::shared_ptr<const ir::Program> program;
  Layout layout;
  Storage storage;
  std::optional<Quadtree> tree;
  std::vector<Word> crowd_ends;  // By layer.
  ir::DataPool data;
  std::vector<std::vector<Word>> lists;  // By handle.
  std::vector<std::vector<Word>> ids;    // By layer, if they are tracked.
  Word next_id = 1;
  std::uint64_t bytes = 0;
};

}  // namespace gridrule
