// Whole numbers as weighted sums of conditions, and the adders that make a long sum short.
#pragma once

#include <vector>

#include "dsl/ir/function.hpp"
#include "runtime/codegen/circuit/logic.hpp"

namespace gridrule::circuit {

using ir::Word;

struct Sum {
  struct Term {
    Bdd when = Bdd::never;
    Word weight = 0;
  };

  Word constant = 0;
  std::vector<Term> terms;  // In the order of `when`, which is never constant. No weight is 0.

  void add(Bdd when, Word weight);
  void add(const Sum& other, Word factor);
  [[nodiscard]] ir::Range range() const;
};

// An equal sum in which at most two terms have the same weight, give or take the cell's own bits. Its conditions are
// the outputs of adders, which the rows of a neighbourhood share where they are alike.
Sum shorten(Logic& logic, const Sum& sum);

}  // namespace gridrule::circuit
