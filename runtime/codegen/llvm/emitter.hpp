// What all parts of the translation share: how values are held, and control flow in LLVM's terms.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/IR/IRBuilder.h>

#include <cstdint>

#include "dsl/ir/function.hpp"
#include "runtime/codegen/llvm/jit.hpp"

namespace gridrule::native {

// A scalar if it is the same in every lane, else a vector. Scalar code is the case in which nothing varies.
// A whole number may have any type that holds its range, and is signed only if the range is.
struct Value {
  llvm::Value* code = nullptr;
  ir::Range range;
  bool consecutive = false;  // `code` is the first lane's number, and each lane has one more than the last.

  [[nodiscard]] bool varies() const { return consecutive || code->getType()->isVectorTy(); }
  [[nodiscard]] bool is_real() const { return code->getType()->isFPOrFPVectorTy(); }
  [[nodiscard]] bool is_signed() const { return range.lo < 0; }
  [[nodiscard]] Value first_lane() const { return {code, range}; }
};

class Emitter {
 public:
  using Body = llvm::function_ref<void()>;
  using Maker = llvm::function_ref<llvm::Value*()>;

  Emitter(llvm::IRBuilder<>& builder, Jit& jit, unsigned lanes) : builder_(builder), jit_(jit), lanes_(lanes) {}

  llvm::IRBuilder<>* operator->() const { return &builder_; }
  llvm::IRBuilder<>& operator*() const { return builder_; }
  [[nodiscard]] Jit& target() const { return jit_; }
  [[nodiscard]] unsigned lanes() const { return lanes_; }

  [[nodiscard]] llvm::Type* in_lanes(llvm::Type* element, bool varies = true) const;
  [[nodiscard]] llvm::Type* flag_type(bool varies) const { return in_lanes(builder_.getInt1Ty(), varies); }
  [[nodiscard]] llvm::Type* real_type(bool varies) const { return in_lanes(builder_.getDoubleTy(), varies); }
  // The narrowest in lanes; a scalar fills its register.
  [[nodiscard]] llvm::Type* whole_type(ir::Range range, bool varies) const;

  [[nodiscard]] Value whole(Word number) const { return {constant(builder_.getInt64Ty(), number), {number, number}}; }
  static llvm::Constant* constant(llvm::Type* type, Word number) { return llvm::ConstantInt::getSigned(type, number); }
  // Spreads a scalar over the lanes, and widens a whole number or drops its upper bits.
  llvm::Value* convert(const Value& value, llvm::Type* type);
  llvm::Value* flag(const Value& value, bool varies) { return convert(value, flag_type(varies)); }
  llvm::Value* word(const Value& value) { return convert(value, builder_.getInt64Ty()); }
  // One that is never turned into a jump.
  llvm::Value* select(llvm::Value* flag, llvm::Value* yes, llvm::Value* no);
  // Of a mask, or of one flag.
  llvm::Value* any(llvm::Value* mask);

  // A function outside the code, which knows it only by that name.
  template <class Pointer>
  llvm::Value* import(const llvm::Twine& name, Pointer function) {
    return target().import(*builder_.GetInsertBlock()->getModule(), name.str(),
                           reinterpret_cast<MachineCode>(function));
  }
  llvm::Value* at_offset(llvm::Value* pointer, std::size_t bytes);
  static llvm::Align alignment(llvm::Type* element) { return llvm::Align(element->getScalarSizeInBits() / 8); }
  // From memory that stays as it is while the code runs.
  llvm::LoadInst* load_fixed(llvm::Type* type, llvm::Value* pointer);
  // Loads `element` through a pointer, or through a vector of them.
  llvm::Instruction* gather(llvm::Type* element, llvm::Value* pointers);
  llvm::AllocaInst* stack_slot(llvm::Type* type);
  // A stack slot that is set here.
  llvm::AllocaInst* variable(llvm::Value* initial);
  llvm::Value* held(llvm::AllocaInst* slot) { return builder_.CreateLoad(slot->getAllocatedType(), slot); }
  // Writes code at the function's start instead of here.
  llvm::Value* at_entry(Maker make);

  llvm::BasicBlock* new_block();
  void continue_in(llvm::BasicBlock* block);
  void branch(llvm::Value* flag, Body yes, Body no = [] {});
  void rarely(llvm::Value* flag, Body yes, Body no = [] {});
  llvm::Value* usually(llvm::Value* flag, Maker usual, Maker otherwise);
  // Runs `body` with 0, 1, 2... for as long as `goes_on` gives true for them.
  void loop(llvm::function_ref<llvm::Value*(llvm::Value*)> goes_on, llvm::function_ref<void(llvm::Value*)> body);
  void repeat(llvm::Value* count, llvm::function_ref<void(llvm::Value*)> body);
  // What is written after these two is never reached. The second returns, with nothing if `result` is null.
  void jump(llvm::BasicBlock* block);
  void give(llvm::Value* result);

 private:
  llvm::BranchInst* fork(llvm::Value* flag, Body yes, Body no);

  llvm::IRBuilder<>& builder_;
  Jit& jit_;
  unsigned lanes_;
};

}  // namespace gridrule::native
