// LLVM's optimiser and linker, set up for this processor. Private to the native engine.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <string_view>

#include "runtime/codegen/backend.hpp"

namespace llvm {
class TargetMachine;
namespace orc {
class LLJIT;
}
}  // namespace llvm

namespace gridrule::native {

// The code lasts as long as the Jit. A failure inside LLVM is a std::logic_error.
class Jit {
 public:
  // Writes the function's body, starting in its empty entry block. The arguments are those of TurnCode or RowsCode.
  using Writer = std::function<void(llvm::IRBuilder<>& builder, llvm::Function& function)>;

  explicit Jit(Vectors vectors);
  Jit(const Jit&) = delete;
  Jit& operator=(const Jit&) = delete;
  ~Jit();

  // Of the widest vector registers that the code may use: 128, 256 or 512.
  [[nodiscard]] int vector_bits() const;
  // Whether the code may use a feature, by LLVM's name for it: "bmi2", "avx512vl".
  [[nodiscard]] bool has(std::string_view feature) const;

  // Declares the name in the module, and gives the linker its address.
  llvm::Value* import(llvm::Module& module, const std::string& name, MachineCode function);

  // Variables may be allocas in the entry block. Nothing is inlined, unrolled or vectorised.
  TurnCode compile_turn(const Writer& write);
  // The writer returns an i1.
  RowsCode compile_rows(const Writer& write);

 private:
  using Signature = llvm::FunctionType* (*)(llvm::IRBuilder<>&);

  template <class Code>
  Code compile(Signature signature, const Writer& write);

  std::unique_ptr<llvm::TargetMachine> machine_;
  std::unique_ptr<llvm::orc::LLJIT> linker_;
  std::set<std::string> imported_;
  int functions_ = 0;
};

RowsCode compile_plane_rows(Jit& jit, const Kernel& kernel);
RowsCode compile_leaf_steps(Jit& jit, const Kernel& kernel);
RowsCode compile_tile_rows(Jit& jit, const Kernel& kernel);

}  // namespace gridrule::native
