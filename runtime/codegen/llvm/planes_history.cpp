#include "runtime/codegen/llvm/planes_history.hpp"

#include <bit>

namespace gridrule::native {
namespace {

// The gates need the rest.
constexpr int carrying_registers = 8;

}  // namespace

History::History(Emitter& emit, const circuit::Pipeline& pipeline, llvm::FixedVectorType* type)
    : emit_(emit), type_(type), row_(emit.stack_slot(emit->getInt64Ty())) {
  int spare_registers = carrying_registers;
  for (const circuit::Pipeline::Stage& stage : pipeline.stages) {
    Results& results = stages_.emplace_back();
    results.by_age.push_back(emit.stack_slot(type));
    if (stage.oldest > spare_registers) {
      results.ring = emit.stack_slot(llvm::ArrayType::get(type, std::bit_ceil(stage.oldest + 1U)));
      continue;
    }
    spare_registers -= stage.oldest;
    while (std::ssize(results.by_age) <= stage.oldest) results.by_age.push_back(emit.stack_slot(type));
  }
}

void History::forget() {
  emit_->CreateStore(emit_->getInt64(0), row_);
  for (const Results& results : stages_) {
    for (llvm::AllocaInst* result : results.by_age) emit_->CreateStore(llvm::Constant::getNullValue(type_), result);
  }
}

void History::next_row() {
  emit_->CreateStore(emit_->CreateAdd(emit_->CreateLoad(emit_->getInt64Ty(), row_), emit_->getInt64(1)), row_);
}

llvm::Value* History::place_in(llvm::AllocaInst* ring, int age) {
  llvm::Value* row = emit_->CreateSub(emit_->CreateLoad(emit_->getInt64Ty(), row_), emit_->getInt64(age));
  return emit_->CreateGEP(type_, ring, emit_->CreateAnd(row, ring->getAllocatedType()->getArrayNumElements() - 1));
}

void History::record(std::size_t stage, llvm::Value* result) {
  const auto& [by_age, ring] = stages_[stage];
  for (std::size_t age = by_age.size() - 1; age > 0; --age) {
    emit_->CreateStore(emit_->CreateLoad(type_, by_age[age - 1]), by_age[age]);
  }
  emit_->CreateStore(result, by_age[0]);
  if (ring != nullptr) emit_->CreateStore(result, place_in(ring, 0));
}

llvm::Value* History::tap(circuit::Pipeline::Tap tap) {
  const auto& [by_age, ring] = stages_[tap.stage];
  return emit_->CreateLoad(type_, tap.age < std::ssize(by_age) ? by_age[tap.age] : place_in(ring, tap.age));
}

}  // namespace gridrule::native
