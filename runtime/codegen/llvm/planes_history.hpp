// What the stages of a circuit gave in this row and the rows above.
#pragma once

#include <cstddef>
#include <vector>

#include "runtime/codegen/circuit/pipeline.hpp"
#include "runtime/codegen/llvm/emitter.hpp"

namespace gridrule::native {

// Results move along a chain of registers while there are enough of those. Otherwise each is written once to a ring
// in memory, where moving them would cost more than the gates.
class History {
 public:
  History(Emitter& emit, const circuit::Pipeline& pipeline, llvm::FixedVectorType* type);

  // At the top of a strip; then before each row.
  void forget();
  void next_row();

  // Once a row for each stage, before it is tapped.
  void record(std::size_t stage, llvm::Value* result);
  llvm::Value* tap(circuit::Pipeline::Tap tap);

 private:
  struct Results {
    std::vector<llvm::AllocaInst*> by_age;  // With a ring, only the newest.
    llvm::AllocaInst* ring = nullptr;
  };

  llvm::Value* place_in(llvm::AllocaInst* ring, int age);

  Emitter& emit_;
  llvm::FixedVectorType* type_;
  llvm::AllocaInst* row_;
  std::vector<Results> stages_;
};

}  // namespace gridrule::native
