// Writes a circuit's gates as vector instructions.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include <array>
#include <map>

#include "runtime/codegen/circuit/gate.hpp"
#include "runtime/codegen/llvm/jit.hpp"

namespace gridrule::native {

// For one basic block: it reuses what it has written.
class GateWriter {
 public:
  using Operands = std::array<llvm::Value*, 3>;

  GateWriter(llvm::IRBuilder<>& builder, const Jit& jit, llvm::FixedVectorType* type);

  llvm::Value* gate(circuit::GateTable table, const Operands& operands);

 private:
  // The functions of some three operands that have been written.
  using Written = std::map<circuit::GateTable, llvm::Value*>;

  llvm::Value* formula(circuit::GateTable table, Written& written);

  llvm::IRBuilder<>& builder_;
  llvm::FixedVectorType* type_;
  llvm::Intrinsic::ID any_gate_ = llvm::Intrinsic::not_intrinsic;
  std::map<Operands, Written> written_;
};

}  // namespace gridrule::native
