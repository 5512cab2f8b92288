// Counts over wide neighbourhoods, kept as running sums so that a cell's turn need only read them.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "dsl/ir/program.hpp"
#include "runtime/execute/running_sums/stencil.hpp"
#include "runtime/state/frame.hpp"

namespace gridrule::running_sums {

// For each cell, the sum over its neighbours of a weight for the place times a worth for what stands there.
struct WideCount {
  ir::ColumnId source = 0;
  Word lowest = 0;
  std::vector<Word> worths;  // Of each value from `lowest` on.
  Word worth_beyond = 0;     // Past a wall.
  Stencil stencil;
  ir::Range range;

  bool operator==(const WideCount&) const = default;
};

// A sync turn in which each such loop has become a load from a column of its own.
struct Turn {
  ir::Program columns;  // The grid and its columns, with one more at the end for each wide count.
  ir::Function function;
  std::vector<WideCount> wide_counts;
};

// Null if the function has no such loop.
std::shared_ptr<const Turn> find_wide_counts(const ir::Program& program, const ir::Function& function);
// Of Turn::columns.
Layout with_wide_counts(Layout layout, const Turn& turn);
// The memory in which one thread keeps its sums.
std::uint64_t bytes_for_a_band(const Turn& turn, const Layout& layout);

// Its `run` is a RowsCode, which makes the wide counts of a few rows at a time and gives those rows to `code`.
struct Rows {
  std::shared_ptr<const Turn> turn;
  Layout layout;
  RowsCode code = nullptr;  // Of Turn::function.
  const void* parameters = nullptr;

  static bool run(Frame* frame, Word top, Word bottom, std::uint64_t phase_key, const void* context);
};

}  // namespace gridrule::running_sums
