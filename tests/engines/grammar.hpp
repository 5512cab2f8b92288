// The forms from which random worlds are made. In each, <kind> stands for a form of that kind.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace gridrule::testing {

struct Forms {
  std::vector<std::string> leaves;
  std::vector<std::string> calls;
  std::vector<std::string> by_chance;
};

using Grammar = std::map<std::string, Forms>;

const Grammar& base_grammar();
// What an occupant may do in a sync pass, moves and births included.
const Grammar& claims_grammar();

// A part of the language that a world may do without, with the variables that its forms need.
struct Feature {
  std::vector<std::string> fields;
  std::vector<std::string> globals;
  Grammar forms;
};

// The last needs a grid of squares.
const std::vector<Feature>& critter_features();

}  // namespace gridrule::testing
