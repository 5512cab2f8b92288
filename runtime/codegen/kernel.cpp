#include "runtime/codegen/kernel.hpp"

#include <utility>

#include "dsl/passes/passes.hpp"

namespace gridrule {

Kernel make_kernel(Kernel::Form form, const ir::Program& program, const Layout& layout, ir::Function function,
                   std::shared_ptr<const circuit::Circuit> circuit) {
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
