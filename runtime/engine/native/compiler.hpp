// Turns a program's functions into machine code. LLVM is seen only behind this header.
#pragma once

#include <memory>

#include "dsl/ir/program.hpp"
#include "runtime/engine/native/kernel.hpp"
#include "runtime/world/frame.hpp"

namespace gridrule::native {

// The most that the code may use. Anything but `host` is for comparing them; none goes beyond the processor.
enum class Vectors { host, avx2, none };

class Jit;

// The code lasts as long as the compiler.
class Compiler {
 public:
  explicit Compiler(Vectors vectors);
  Compiler(const Compiler&) = delete;
  Compiler& operator=(const Compiler&) = delete;
  ~Compiler();

  TurnCode turn(const Kernel& kernel);
  RowsCode rows(const Kernel& kernel);

 private:
  std::unique_ptr<Jit> jit_;
};

}  // namespace gridrule::native
