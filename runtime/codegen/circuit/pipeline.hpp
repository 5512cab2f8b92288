// A circuit laid out for a walk down the grid: each stage is computed once a row, and kept while later rows need it.
#pragma once

#include <optional>
#include <vector>

#include "runtime/codegen/circuit/circuit.hpp"
#include "runtime/codegen/circuit/gate.hpp"

namespace gridrule::circuit {

struct Pipeline {
  // What a stage gave `age` rows ago.
  struct Tap {
    int stage = 0;
    int age = 0;
  };

  // An input from the row `dy` below the one being written, or else a gate on earlier stages.
  struct Stage {
    std::optional<Input> input;
    int dy = 0;
    std::vector<Tap> operands;
    GateTable table = 0;
    int oldest = 0;  // The greatest age at which it is tapped.
  };

  struct Output {
    ir::ColumnId column = 0;
    int plane = 0;
    Tap tap;
  };

  std::vector<Stage> stages;
  std::vector<Output> outputs;
  std::optional<Tap> fails;
  int warm_up = 0;  // How many rows the walk must begin above the first that it writes.
};

// The first call searches for the fewest gates, for a few milliseconds at most.
const Pipeline& pipeline_of(const Circuit& circuit);

}  // namespace gridrule::circuit
