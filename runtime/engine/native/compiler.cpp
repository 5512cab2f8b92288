#include "runtime/engine/native/compiler.hpp"

#include "runtime/engine/native/jit.hpp"

namespace gridrule::native {

Compiler::Compiler(const ir::Program& program, const Layout& layout, Vectors vectors)
    : program_(program), layout_(layout), vectors_(vectors) {}

Compiler::~Compiler() = default;

Jit& Compiler::jit() {
  if (!jit_) jit_ = std::make_unique<Jit>(vectors_);
  return *jit_;
}

}  // namespace gridrule::native
