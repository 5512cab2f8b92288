// Looks for the fewest gates that give a function of a few signals.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/codegen/circuit/network.hpp"

namespace gridrule::circuit {

// One bit for each combination of six variables.
using TruthTable = std::uint64_t;
constexpr std::array<TruthTable, 6> variable_tables{0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc, 0xf0f0f0f0f0f0f0f0,
                                                    0xff00ff00ff00ff00, 0xffff0000ffff0000, 0xffffffff00000000};

// Where the result must be 1, and where 0. Elsewhere either will do.
struct Wanted {
  TruthTable ones = 0;
  TruthTable zeros = 0;
};

// Finds a shortest chain, in which each gate takes the one before it and two variables. It uses up `tries`.
std::optional<Signal> find_chain(Network& network, const std::vector<Signal>& variables, Wanted wanted, int max_gates,
                                 int& tries);

}  // namespace gridrule::circuit
