// What each register follows from, where that is little enough to work it out ahead of the actor's turn.
#pragma once

#include <vector>

#include "dsl/ir/function.hpp"

namespace gridrule::ir {

struct Dependence {
  bool is_simple = true;     // It follows from constants, params and what is below.
  bool on_world = false;     // The step or a global.
  bool on_position = false;  // The actor's.
  Reg chooser = Reg::none;   // One whole number with few values.
  bool is_costly = false;    // With a function of math.hpp on the way from the chooser.
  int instructions = 0;      // On that way.

  // Whether it is the same for every cell of a sync pass.
  [[nodiscard]] bool is_invariant() const { return is_simple && !on_position && chooser == Reg::none; }
};

class Dependences {
 public:
  // A chooser has at most so many values. In lanes it must differ between them, or plain code is better.
  explicit Dependences(const Function& function, Word most_values = 0, bool in_lanes = false);

  [[nodiscard]] const Dependence& of(Reg reg) const { return registers_[static_cast<std::size_t>(reg)]; }
  // Of them all together.
  [[nodiscard]] Dependence of(const std::vector<Reg>& operands) const;

 private:
  std::vector<Dependence> registers_;
};

}  // namespace gridrule::ir
