// Hashlife on a bounded world. The cells stay in the world's storage, from which each jump reads them.
#pragma once

#include <map>
#include <tuple>

#include "runtime/execute/hashlife/jumper.hpp"
#include "runtime/state/world.hpp"

namespace gridrule::hashlife {

class GridJumper final : public Jumper {
 public:
  explicit GridJumper(Engine& engine);

 private:
  Square surroundings(Word steps) override;
  Word land(Square future, Word steps, Word left) override;

  Id window(int level, Cell corner);
  Id leaf_window(Cell corner);
  void read_run(Cell first, int length, int row, int shift);
  void write(Square square, Cell corner);
  void write_run(Cell first, int length, int row);
  Word period_at(Square future, Word steps);

  // The cells as the last jump left them, and as an earlier one did.
  Square& latest() { return kept_[0]; }
  Square& landmark() { return kept_[1]; }

  World& world_;
  const ir::Grid& grid_;
  bool keeps_earlier_cells_;
  int least_level_;
  std::map<std::tuple<int, Word, Word>, Id> windows_;
  Patch patch_{};

  struct Cycle {
    Word steps_since_landmark = 0;
    Word jumps = 0;
    Word period = 0;
  };
  Cycle cycle_;
};

}  // namespace gridrule::hashlife
