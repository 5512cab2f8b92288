// Random rules and soups, and three ways to run them: by gridrule, by bgolly, and by a plain loop.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "runtime/simulation/simulation.hpp"

namespace gridrule::testing {

using Soup = std::vector<std::vector<int>>;  // States, by row.

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_(seed << 32) {}
  int below(int limit);
  bool one_in(int odds) { return below(odds) == 0; }

  // Most of its cells are in a few states, so that rows with several of one state are met.
  Soup soup(int width, int height, int states);

  // Each in one of its spellings, and without B0 unless that is asked for.
  std::string totalistic(bool b0 = false);
  std::string hensel(bool b0 = false);
  std::string generations();
  std::string map(bool b0 = false);
  std::string larger();
  // A .rule file's @TABLE. Every neighbourhood comes with each of its symmetries, as `kind` counts up to table_kinds.
  std::string table(int kind);
  static constexpr int table_kinds = 21;

 private:
  std::string counts(int least, int most);
  std::string shapes(int least);

  std::uint64_t state_;
};

// `world` has its own size, which is the soup's.
Soup run_world(const std::string& world, const Soup& soup, int steps, const EngineOptions& engine = {});
// Cut down to the box of its live cells, as bgolly's is.
Soup trimmed(const Soup& soup);
// `folder` holds .rule files.
Soup run_bgolly(const std::string& rule, const std::string& algorithm, const std::string& folder, const Soup& soup,
                int steps);

// The state at an offset from the cell.
using Look = std::function<int(int dx, int dy)>;
Soup run_plainly(Soup soup, bool wraps, int steps, const std::function<int(const Look&)>& next);

}  // namespace gridrule::testing
