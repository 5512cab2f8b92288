// Which worlds Hashlife can run.
#pragma once

#include <bitset>
#include <optional>
#include <string>

#include "dsl/ir/program.hpp"

namespace gridrule::hashlife {

struct Fitness {
  std::optional<std::string> obstacle;  // In words for the world's author.
  std::bitset<9> looks_at;              // Of the 3x3 cells around an actor, row by row.
};

Fitness fitness_of(const ir::Program& program);

}  // namespace gridrule::hashlife
