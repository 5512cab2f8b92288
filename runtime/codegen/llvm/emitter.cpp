#include "runtime/codegen/llvm/emitter.hpp"

#include <llvm/IR/MDBuilder.h>

#include "runtime/codegen/llvm/lanes.hpp"

namespace gridrule::native {

llvm::Type* Emitter::in_lanes(llvm::Type* element, bool varies) const {
  return varies ? llvm::FixedVectorType::get(element, lanes_) : element;
}

llvm::Type* Emitter::whole_type(ir::Range range, bool varies) const {
  return varies ? in_lanes(builder_.getIntNTy(lane_bits(range))) : builder_.getInt64Ty();
}

llvm::Value* Emitter::convert(const Value& value, llvm::Type* type) {
  llvm::Value* code = value.code;
  if (type->isIntOrIntVectorTy(1) && !code->getType()->isIntOrIntVectorTy(1)) {
    if (value.consecutive) code = convert(value, whole_type(value.range, true));
    return convert({builder_.CreateIsNotNull(code), ir::flag_range}, type);
  }
  if (type->isVectorTy() && !code->getType()->isVectorTy()) {
    code = builder_.CreateVectorSplat(lanes_, convert(value.first_lane(), type->getScalarType()));
    return value.consecutive ? builder_.CreateAdd(code, builder_.CreateStepVector(type)) : code;
  }
  return value.is_real() ? code : builder_.CreateIntCast(code, type, value.is_signed());
}

llvm::Value* Emitter::select(llvm::Value* flag, llvm::Value* yes, llvm::Value* no) {
  llvm::Value* chosen = builder_.CreateSelect(flag, yes, no);
  if (auto* instruction = llvm::dyn_cast<llvm::SelectInst>(chosen)) {
    instruction->setMetadata(llvm::LLVMContext::MD_unpredictable, llvm::MDNode::get(builder_.getContext(), {}));
  }
  return chosen;
}

llvm::Value* Emitter::any(llvm::Value* mask) {
  if (!mask->getType()->isVectorTy()) return mask;
  return builder_.CreateIsNotNull(builder_.CreateBitCast(mask, builder_.getIntNTy(lanes_)));
}

llvm::Value* Emitter::at_offset(llvm::Value* pointer, std::size_t bytes) {
  return builder_.CreateConstInBoundsGEP1_64(builder_.getInt8Ty(), pointer, bytes);
}

llvm::LoadInst* Emitter::load_fixed(llvm::Type* type, llvm::Value* pointer) {
  llvm::LoadInst* load = builder_.CreateLoad(type, pointer);
  load->setMetadata(llvm::LLVMContext::MD_invariant_load, llvm::MDNode::get(builder_.getContext(), {}));
  return load;
}

llvm::Instruction* Emitter::gather(llvm::Type* element, llvm::Value* pointers) {
  if (!pointers->getType()->isVectorTy()) return builder_.CreateLoad(element, pointers);
  return builder_.CreateMaskedGather(in_lanes(element), pointers, alignment(element));
}

llvm::AllocaInst* Emitter::stack_slot(llvm::Type* type) {
  llvm::BasicBlock& entry = builder_.GetInsertBlock()->getParent()->getEntryBlock();
  return llvm::IRBuilder<>(&entry, entry.begin()).CreateAlloca(type);
}

llvm::AllocaInst* Emitter::variable(llvm::Value* initial) {
  llvm::AllocaInst* slot = stack_slot(initial->getType());
  builder_.CreateStore(initial, slot);
  return slot;
}

llvm::Value* Emitter::at_entry(Maker make) {
  const llvm::IRBuilderBase::InsertPointGuard here(builder_);
  llvm::BasicBlock& entry = builder_.GetInsertBlock()->getParent()->getEntryBlock();
  if (llvm::Instruction* end = entry.getTerminator()) builder_.SetInsertPoint(end);
  return make();
}

llvm::BasicBlock* Emitter::new_block() {
  return llvm::BasicBlock::Create(builder_.getContext(), "", builder_.GetInsertBlock()->getParent());
}

void Emitter::continue_in(llvm::BasicBlock* block) {
  block->moveAfter(builder_.GetInsertBlock());
  builder_.CreateBr(block);
  builder_.SetInsertPoint(block);
}

llvm::BranchInst* Emitter::fork(llvm::Value* flag, Body yes, Body no) {
  llvm::BasicBlock* yes_block = new_block();
  llvm::BasicBlock* no_block = new_block();
  llvm::BasicBlock* end = new_block();
  llvm::BranchInst* jump = builder_.CreateCondBr(flag, yes_block, no_block);
  builder_.SetInsertPoint(yes_block);
  yes();
  builder_.CreateBr(end);
  no_block->moveAfter(builder_.GetInsertBlock());
  builder_.SetInsertPoint(no_block);
  no();
  continue_in(end);
  return jump;
}

void Emitter::branch(llvm::Value* flag, Body yes, Body no) { fork(flag, yes, no); }

void Emitter::rarely(llvm::Value* flag, Body yes, Body no) {
  fork(flag, yes, no)
      ->setMetadata(llvm::LLVMContext::MD_prof, llvm::MDBuilder(builder_.getContext()).createUnlikelyBranchWeights());
}

llvm::Value* Emitter::usually(llvm::Value* flag, Maker usual, Maker otherwise) {
  llvm::AllocaInst* result = nullptr;
  const auto keep = [&](llvm::Value* value) {
    if (result == nullptr) result = stack_slot(value->getType());
    builder_.CreateStore(value, result);
  };
  fork(
      flag, [&] { keep(usual()); }, [&] { keep(otherwise()); })
      ->setMetadata(llvm::LLVMContext::MD_prof, llvm::MDBuilder(builder_.getContext()).createLikelyBranchWeights());
  return held(result);
}

void Emitter::loop(llvm::function_ref<llvm::Value*(llvm::Value*)> goes_on,
                   llvm::function_ref<void(llvm::Value*)> body) {
  llvm::BasicBlock* before = builder_.GetInsertBlock();
  llvm::BasicBlock* test = new_block();
  llvm::BasicBlock* inside = new_block();
  llvm::BasicBlock* end = new_block();
  continue_in(test);
  llvm::PHINode* index = builder_.CreatePHI(builder_.getInt64Ty(), 2);
  index->addIncoming(builder_.getInt64(0), before);
  builder_.CreateCondBr(goes_on(index), inside, end);
  builder_.SetInsertPoint(inside);
  body(index);
  index->addIncoming(builder_.CreateNSWAdd(index, builder_.getInt64(1)), builder_.GetInsertBlock());
  builder_.CreateBr(test);
  end->moveAfter(builder_.GetInsertBlock());
  builder_.SetInsertPoint(end);
}

void Emitter::repeat(llvm::Value* count, llvm::function_ref<void(llvm::Value*)> body) {
  loop([&](llvm::Value* index) { return builder_.CreateICmpSLT(index, count); }, body);
}

void Emitter::jump(llvm::BasicBlock* block) {
  builder_.CreateBr(block);
  builder_.SetInsertPoint(new_block());
}

void Emitter::give(llvm::Value* result) {
  builder_.CreateRet(result);
  builder_.SetInsertPoint(new_block());
}

}  // namespace gridrule::native
