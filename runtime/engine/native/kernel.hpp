// What is compiled: one function in one form, with all that its machine code has built in.
#pragma once

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "dsl/passes/passes.hpp"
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
  std::vector<Word> parameters;  // The code's context: those of the function, in the order of their registers.
};

// Takes the function through the passes that suit the form.
inline Kernel make_kernel(Kernel::Form form, const ir::Program& program, const Layout& layout, ir::Function function,
                          std::shared_ptr<const circuit::Circuit> circuit = nullptr) {
  using Form = Kernel::Form;
  const ir::Target rows = form == Form::lane_rows ? ir::Target::vector_rows : ir::Target::scalar_rows;
  if (circuit) {
    ir::renumber(function);
  } else {
    function = ir::optimised(program, std::move(function), form == Form::turn ? ir::Target::turn : rows);
  }
  Kernel kernel{form, &program, layout, std::move(function), std::move(circuit)};
  for (const ir::Register& reg : kernel.function.registers) {
    if (reg.origin == ir::Register::Origin::parameter) kernel.parameters.push_back(reg.value);
  }
  return kernel;
}

}  // namespace gridrule
