// An open plane as large blocks, for any rule that has no use for the world's services. They are stepped in a Window.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "runtime/execute/open/executor.hpp"
#include "runtime/execute/open/window.hpp"

namespace gridrule {

// A step takes the blocks that are awake from one of their two copies to the other. Under a `timeless` rule, a block
// sleeps while all that it sees is as it was two steps before. Under any other, only while it sees nothing.
class Blocks : public OpenExecutor {
 public:
  Blocks(const World& world, const ir::Function& turn, bool timeless, const EngineOptions& options);

  [[nodiscard]] double seconds_compiling() const { return window_.engine().seconds_compiling(); }
  void set_phase_key(std::uint64_t key) { phase_key_ = key; }

  void load(const Quadtree& cells) override;
  Word advance(Word steps) override;
  [[nodiscard]] Quadtree tree() override;
  [[nodiscard]] Count population(std::uint64_t species) override;

 private:
  // Row and column, in blocks.
  using Place = std::pair<Word, Word>;
  // Each copy has its leaves by rows.
  using Block = std::array<std::vector<std::uint64_t>, 2>;

  [[nodiscard]] Word frame() const { return (side_ + 2 * rim_) * Quadtree::leaf_side; }
  [[nodiscard]] Cell corner_of(Place place, Word leaf = 0) const;
  [[nodiscard]] Quadtree::Leaf leaf_in(const std::vector<std::uint64_t>& copy, Word leaf) const {
    return Quadtree::Leaf(copy).subspan(leaf * planes_, planes_);
  }
  Block& block_at(Place place);
  void wake_around(Place place, const Box& leaves);
  void show(Place place, Word slot);
  void take_back(Place place, Word slot);
  void give_up_step(std::span<const Place> awake);
  bool take_step();

  const CellCode& code_;
  const Budget& budget_;
  bool timeless_;
  Word planes_;
  Word rim_;  // In leaves, like the side.
  Word side_;
  Word slots_;  // How many blocks the window holds side by side.
  Window window_;
  std::uint64_t phase_key_ = 0;

  Cell origin_;
  std::map<Place, Block> blocks_;
  std::set<Place> woken_;
  int now_ = 0;
  bool has_past_ = false;  // The other copy holds the step before.
  std::vector<std::uint64_t> nothing_;
  std::vector<std::uint64_t> stepped_;
};

}  // namespace gridrule
