// One strategy for taking all the turns of many steps, between which nothing else happens.
#pragma once

#include <cstdint>
#include <functional>

#include "dsl/ir/program.hpp"
#include "runtime/support/deadline.hpp"

namespace gridrule {

// What a pass's draws in a step are made from.
using PassKeys = std::function<std::uint64_t(ir::Word step, const ir::Pass& pass)>;

class Executor {
 public:
  virtual ~Executor() = default;

  // Takes the cells from the world, and gives them back some steps later. Gives how many, which the caller counts.
  // It may stop early, as it must before a step in which a rule fails: 0 leaves that step to be taken turn by turn.
  // The deadline matters only where the time for a step cannot be told from earlier ones.
  virtual ir::Word advance(ir::Word steps, Deadline deadline) = 0;
  // Besides the engine's own.
  [[nodiscard]] virtual double seconds_compiling() const { return 0; }
};

}  // namespace gridrule
