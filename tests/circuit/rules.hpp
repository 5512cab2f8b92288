// Sync rules written straight in the IR: well-known ones, and seeded random ones.
#pragma once

#include <functional>
#include <random>
#include <string>
#include <vector>

#include "dsl/ir/builder.hpp"

namespace gridrule::circuit {

using ir::Reg;
using ir::Word;
using Random = std::mt19937_64;

struct Offset {
  Word dx = 0;
  Word dy = 0;
};
std::vector<Offset> moore(Word radius);

constexpr ir::ColumnId species_column = 0;
constexpr ir::ColumnId field_column = 1;
constexpr Word dead = 1;
constexpr Word alive = 2;

// A builder that knows a few of the language's operators.
class RuleBuilder : public ir::Builder {
 public:
  using Builder::Builder;

  Reg look(Offset at = {}, ir::ColumnId column = species_column);
  Reg total(const std::vector<Offset>& offsets, const std::function<Reg(Offset)>& term);
  Reg count(Word species, const std::vector<Offset>& offsets = moore(1));
  Reg among(Reg number, const std::vector<Word>& values);
  void become(Reg species) { store_next(species_column, species); }
};

struct Rule {
  std::string name;
  Word species = 2;
  std::function<void(RuleBuilder&)> write;
  ir::Range field{0, 7};
};

// One layer with the two columns above, whose only function is the rule.
ir::Program program_of(const Rule& rule, ir::Grid grid);

// Life and its kin: with more than two species, a cell that dies passes through the others.
Rule generations(const std::vector<Word>& born, const std::vector<Word>& survive, Word species = 2,
                 const std::vector<Offset>& offsets = moore(1));
Rule cyclic(Word species);
Rule sandpile();
std::vector<Rule> known_rules();
// Uses every pure instruction, lookups, variables and each kind of control. Some rules fail in some cells.
Rule random_rule(std::uint64_t seed);

}  // namespace gridrule::circuit
