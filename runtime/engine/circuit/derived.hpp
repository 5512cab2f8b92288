// What `derive` finds, before the search for the fewest gates.
#pragma once

#include <map>
#include <vector>

#include "runtime/engine/circuit/circuit.hpp"
#include "runtime/engine/circuit/logic.hpp"

namespace gridrule::circuit {

struct Circuit {
  Logic logic;
  std::map<ir::ColumnId, std::vector<Bdd>> next;  // For each column written, its planes after the turn.
  Bdd fails = Bdd::never;
};

}  // namespace gridrule::circuit
