// What differs between the cells of a row when they run a function together.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "dsl/ir/program.hpp"

namespace gridrule::ir {

enum class Spread : std::uint8_t {
  uniform,
  consecutive,  // x plus something uniform.
  varying,
};

// Code is masked where only some lanes may be running it: under a varying branch or count, and throughout a scope
// that masked code leaves.
struct Variation {
  std::vector<Spread> registers;
  std::vector<bool> varying_variables;
  std::set<Word> masked_scopes;

  [[nodiscard]] Spread operator[](Reg reg) const { return registers[static_cast<std::size_t>(reg)]; }
};

// For one cell at a time.
Variation no_variation(const Function& function);
Variation variation_in_lanes(const Function& function);

// With a round of the loop in each lane. `carried` says which variables each lane has its own of.
Variation variation_in_loop(const Function& function, const Instruction& loop, std::vector<bool> carried);

// Whether a `leave` inside the instruction goes to a scope around it.
bool may_escape(const Instruction& instruction);
// What keeps a sync layer's function from running in vector lanes, in words for the world's author.
std::optional<std::string> obstacle_to_lanes(const Program& program, const Footprint& footprint);

}  // namespace gridrule::ir
