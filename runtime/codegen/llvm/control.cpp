// The translator's branches, loops and scopes: jumps where all lanes agree, and masks where they may not.
#include <algorithm>
#include <array>
#include <utility>

#include "runtime/codegen/llvm/polling.hpp"
#include "runtime/codegen/llvm/pure.hpp"
#include "runtime/codegen/llvm/translator.hpp"

namespace gridrule::native {
namespace {

bool fails(const ir::Block& block) { return !block.empty() && block.back().op == ir::Op::fail; }

}  // namespace

llvm::Value* Translator::running() { return emit_.held(running_); }

void Translator::set_running(llvm::Value* mask) { emit_->CreateStore(mask, running_); }

llvm::AllocaInst* Translator::empty_mask() {
  return emit_.variable(llvm::Constant::getNullValue(emit_.flag_type(true)));
}

void Translator::write_masked(const ir::Block& block, llvm::Value* mask) {
  set_running(mask);
  const bool was_masked = std::exchange(masked_, true);
  write(block);
  masked_ = was_masked;
}

void Translator::branch(const ir::Instruction& instruction, const Value& flag) {
  const ir::Block& yes = instruction.blocks[0];
  const ir::Block& no = instruction.blocks[1];
  llvm::Value* taken = emit_.flag(flag, flag.varies());
  if (!flag.varies()) {
    const auto write_yes = [&] { write(yes); };
    const auto write_no = [&] { write(no); };
    if (fails(yes)) return emit_.rarely(taken, write_yes, write_no);
    if (fails(no)) return emit_.rarely(emit_->CreateNot(taken), write_no, write_yes);
    return emit_.branch(taken, write_yes, write_no);
  }

  llvm::Value* before = running();
  const auto write_arm = [&](const ir::Block& arm, llvm::Value* chosen) {
    llvm::Value* mask = emit_->CreateAnd(before, chosen);
    set_running(mask);
    if (worth_skipping(arm)) {
      emit_.branch(emit_.any(mask), [&] { write_masked(arm, mask); });
    } else {
      write_masked(arm, mask);
    }
    return running();
  };
  llvm::Value* after_yes = write_arm(yes, taken);
  llvm::Value* after_no = write_arm(no, emit_->CreateNot(taken));
  set_running(may_escape(instruction) ? emit_->CreateOr(after_yes, after_no) : before);
}

void Translator::repeat(const ir::Instruction& instruction, const Value& count) {
  if (emit_.lanes() == 1 && kind_ == CodeKind::turn) {
    if (const auto row_loop = as_row_loop(subject_.layout, function_, instruction))
      return write_row_loop(instruction, *row_loop);
  }
  const ir::Block& body = instruction.blocks[0];
  const auto begin_round = [&](llvm::Value* index) {
    poll_in_loop(emit_, frame_, kind_, index, count.range.hi, ir::most_work(function_, body));
    value(instruction.result) = {index, function_[instruction.result].range};
  };
  if (!masked_ && !count.varies()) {
    return emit_.repeat(emit_.word(count), [&](llvm::Value* index) {
      begin_round(index);
      write(body);
    });
  }

  llvm::Value* before = running();
  llvm::AllocaInst* finished = empty_mask();
  const auto any_goes_on = [&](llvm::Value* index) {
    const Value round{index, {0, std::max<Word>(count.range.hi, 0)}};
    llvm::Value* more = emit_.flag(emit_pure(emit_, ir::Op::less, std::array{round, count}, ir::flag_range), true);
    emit_->CreateStore(emit_->CreateOr(emit_.held(finished), emit_->CreateAnd(running(), emit_->CreateNot(more))),
                       finished);
    set_running(emit_->CreateAnd(running(), more));
    return emit_.any(running());
  };
  emit_.loop(any_goes_on, [&](llvm::Value* index) {
    begin_round(index);
    write_masked(body, running());
  });
  set_running(may_escape(instruction) ? emit_.held(finished) : before);
}

void Translator::scope(const ir::Instruction& instruction) {
  const Word label = instruction.immediate;
  if (!variation_.masked_scopes.contains(label)) {
    llvm::BasicBlock* end = scope_ends_[label] = emit_.new_block();
    write(instruction.blocks[0]);
    emit_.continue_in(end);
    return;
  }
  llvm::AllocaInst* gone = lanes_gone_[label] = empty_mask();
  llvm::Value* before = running();
  write_masked(instruction.blocks[0], before);
  set_running(may_escape(instruction) ? emit_->CreateOr(running(), emit_.held(gone)) : before);
}

void Translator::leave(Word label) {
  if (!masked_) return emit_.jump(scope_ends_.at(label));
  llvm::AllocaInst* gone = lanes_gone_.at(label);
  emit_->CreateStore(emit_->CreateOr(emit_.held(gone), running()), gone);
  set_running(llvm::Constant::getNullValue(emit_.flag_type(true)));
}

}  // namespace gridrule::native
