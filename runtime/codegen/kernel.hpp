// What is compiled: one function in one form, with all that its machine code has built in.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "dsl/ir/program.hpp"
#include "runtime/codegen/circuit/circuit.hpp"
#include "runtime/state/frame.hpp"

namespace gridrule {

struct Kernel {
  enum class Form : std::uint8_t {
    turn,  // A TurnCode. The others are a RowsCode.
    scalar_rows,
    lane_rows,   // Only for a function without an obstacle that uses no planes, or one that keeps to its own cell.
    plane_rows,  // Only when every column that the circuit uses is kept as planes.
    tile_rows,   // For an open plane, as tile_job.hpp says.
    leaf_steps,  // For Hashlife, as leaf_job.hpp says.
  };

  Form form = Form::turn;
  const ir::Program* program = nullptr;  // For its grid and columns.
  Layout layout;
  ir::Function function;
  std::shared_ptr<const circuit::Circuit> circuit;  // Of the function, with its params built in.
  std::vector<Word> parameters;  // The code's context: those of the function, in the order of their registers.
};

// Takes the function through the passes that suit the form.
Kernel make_kernel(Kernel::Form form, const ir::Program& program, const Layout& layout, ir::Function function,
                   std::shared_ptr<const circuit::Circuit> circuit = nullptr);

}  // namespace gridrule
