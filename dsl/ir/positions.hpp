// Follows the actor's x and y through a function: which registers are one of them plus an offset.
#pragma once

#include <vector>

#include "dsl/ir/function.hpp"

namespace gridrule::ir {

struct Position {
  Reg axis = Reg::none;  // Reg::x or Reg::y, if the value is that plus one of the offsets.
  Range offsets{0, 0};
  bool or_constant = false;  // It may be a constant instead, as in a spot that is nil. That counts as an offset of 0.
  bool is_other = false;     // It is neither that nor a constant.

  bool operator==(const Position&) const = default;
};

class Positions {
 public:
  explicit Positions(const Function& function);

  [[nodiscard]] const Position& of(Reg reg) const { return registers_[static_cast<std::size_t>(reg)]; }
  [[nodiscard]] const Position& in_variable(std::size_t variable) const { return variables_[variable]; }
  // Whether they are used for more than to find cells near the actor's, and to report a failure.
  [[nodiscard]] bool escape() const { return escape_; }

 private:
  [[nodiscard]] Position result_of(const Instruction& instruction) const;
  void follow(const Instruction& instruction);

  const Function& function_;
  std::vector<Position> registers_;
  std::vector<Position> variables_;
  std::vector<bool> variable_read_;
  int passes_ = 0;
  bool unsettled_ = true;
  bool escape_ = false;
};

}  // namespace gridrule::ir
