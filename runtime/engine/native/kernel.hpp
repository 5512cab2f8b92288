// What is compiled: one function in one form, with all that its machine code has built in.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "dsl/ir/program.hpp"
#include "runtime/engine/circuit/circuit.hpp"
#include "runtime/world/layout.hpp"

namespace gridrule {

struct Kernel {
  enum class Form : std::uint8_t {
    turn,  // A TurnCode. The others are a RowsCode.
    scalar_rows,
    lane_rows,   // Only for a function without an obstacle that uses no planes, or one that keeps to its own cell.
    plane_rows,  // Only when every column that the circuit uses is kept as planes.
    tile_rows,   // For an open plane, as tile_job.hpp says.
  };

  Form form = Form::turn;
  const ir::Program* program = nullptr;  // For its grid and columns.
  Layout layout;
  ir::Function function;
  std::shared_ptr<const circuit::Circuit> circuit;  // Of the function, with its params built in.
};

// The context of a kernel's code: the function's parameters, in the order of their registers.
inline std::vector<Word> parameters_of(const ir::Function& function) {
  std::vector<Word> values;
  for (const ir::Register& reg : function.registers) {
    if (reg.origin == ir::Register::Origin::parameter) values.push_back(reg.value);
  }
  return values;
}

}  // namespace gridrule
