// Turns kernels into machine code. A build has one back end, or none; what it is made with is seen only behind this.
#pragma once

#include <cstdint>
#include <memory>

#include "runtime/codegen/kernel.hpp"

namespace gridrule {

// The most that the code may use. Anything but `host` is for comparing them; none goes beyond the processor.
enum class Vectors : std::uint8_t { host, avx2, none };

// A TurnCode or a RowsCode, as the kernel's form says.
using MachineCode = void (*)();

class Backend {
 public:
  virtual ~Backend() = default;

  // The code lasts as long as the back end.
  virtual MachineCode compile(const Kernel& kernel) = 0;

  template <class Code>
  Code compile_as(const Kernel& kernel) {
    return reinterpret_cast<Code>(compile(kernel));
  }
};

bool is_built_with_backend();
std::unique_ptr<Backend> make_backend(Vectors vectors);

}  // namespace gridrule
