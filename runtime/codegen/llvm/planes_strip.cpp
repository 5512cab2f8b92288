#include "runtime/codegen/llvm/planes_strip.hpp"

#include <llvm/Analysis/VectorUtils.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "dsl/ir/evaluate.hpp"

namespace gridrule::native {
namespace {

constexpr std::uint64_t all_bits = ~std::uint64_t{0};
constexpr Word cache_line = 64;

}  // namespace

Strip::Strip(Emitter& emit, const ir::Grid& grid, llvm::FixedVectorType* type, llvm::Value* first)
    : emit_(emit),
      grid_(grid),
      type_(type),
      lanes_(static_cast<int>(type->getNumElements())),
      words_(words_in_row(grid)),
      spare_bits_(words_ * word_bits - grid.width),
      first_(first),
      before_(emit->CreateSub(first, emit->getInt64(1))),
      after_(emit->CreateAdd(first, emit->getInt64(lanes_))),
      is_first_(emit->CreateIsNull(first)),
      is_last_(emit->CreateICmpEQ(after_, emit->getInt64(words_))),
      precedes_last_word_(emit->CreateICmpEQ(after_, emit->getInt64(words_ - 1))) {
  llvm::Value* last_lane =
      emit->CreateSelect(is_last_, emit->getInt64(all_bits >> spare_bits_), emit->getInt64(all_bits));
  on_grid_ = emit->CreateInsertElement(llvm::Constant::getAllOnesValue(type), last_lane, lanes_ - 1);
  if (grid.wrap_x) {
    before_ = emit->CreateSelect(is_first_, emit->getInt64(words_ - 1), before_);
    after_ = emit->CreateSelect(is_last_, emit->getInt64(0), after_);
  }
}

llvm::Value* Strip::address(llvm::Value* row, llvm::Value* index) {
  return emit_->CreateGEP(emit_->getInt64Ty(), row, index);
}
llvm::Value* Strip::word(llvm::Value* row, llvm::Value* index) {
  return emit_->CreateLoad(emit_->getInt64Ty(), address(row, index));
}

// A word of the row as it would be if it were repeated without end.
llvm::Value* Strip::wrapped_word(llvm::Value* row, Word index) {
  llvm::Value* bits = emit_->getInt64(0);
  Word filled = 0;
  while (filled < std::min(word_bits, grid_.width)) {
    const Word x = ir::floored_mod(index * word_bits + filled, grid_.width);
    const Word run = std::min(word_bits - x % word_bits, grid_.width - x);
    llvm::Value* part = emit_->CreateLShr(word(row, emit_->getInt64(x / word_bits)), x % word_bits);
    bits = emit_->CreateOr(emit_->CreateShl(emit_->CreateAnd(part, all_bits >> (word_bits - run)), filled), bits);
    filled += run;
  }
  for (Word period = grid_.width; period < word_bits; period *= 2) {
    bits = emit_->CreateOr(bits, emit_->CreateShl(bits, period));
  }
  return bits;
}

Strip::Cells Strip::load(llvm::Value* row) {
  Cells cells{word(row, before_), emit_->CreateAlignedLoad(type_, address(row, first_), llvm::Align(word_bytes)),
              word(row, after_)};
  if (!grid_.wrap_x || spare_bits_ == 0) return cells;

  // The row's first cells follow its last within a word.
  llvm::Value* last_word = wrapped_word(row, words_ - 1);
  cells.before = emit_->CreateSelect(is_first_, wrapped_word(row, -1), cells.before);
  cells.middle =
      emit_->CreateOr(trimmed(cells.middle), emit_->CreateAnd(spread(last_word), emit_->CreateNot(on_grid_)));
  cells.after = emit_->CreateSelect(precedes_last_word_, last_word, cells.after);
  cells.after = emit_->CreateSelect(is_last_, wrapped_word(row, words_), cells.after);
  return cells;
}

void Strip::store(llvm::Value* row, llvm::Value* bits, bool past_caches) {
  llvm::Value* place = address(row, first_);
  const auto write = [&](Word alignment) {
    return emit_->CreateAlignedStore(trimmed(bits), place, llvm::Align(alignment));
  };
  if (!past_caches || lanes_ * word_bytes != cache_line) {
    write(word_bytes);
    return;
  }
  // Only whole lines gain by it, which a last strip that overlaps does not write.
  llvm::Value* within_line = emit_->CreateAnd(emit_->CreatePtrToInt(place, emit_->getInt64Ty()), cache_line - 1);
  emit_.branch(
      emit_->CreateIsNotNull(within_line), [&] { write(word_bytes); },
      [&] {
        llvm::MDNode* yes = llvm::MDNode::get(emit_->getContext(), llvm::ConstantAsMetadata::get(emit_->getInt32(1)));
        write(cache_line)->setMetadata(llvm::LLVMContext::MD_nontemporal, yes);
      });
}

Strip::Cells Strip::inside() {
  llvm::Value* all = emit_->getInt64(all_bits);
  if (grid_.wrap_x) return {all, spread(all), all};
  llvm::Value* none = emit_->getInt64(0);
  llvm::Value* next = emit_->CreateSelect(precedes_last_word_, emit_->getInt64(all_bits >> spare_bits_), all);
  return {emit_->CreateSelect(is_first_, none, all), on_grid_, emit_->CreateSelect(is_last_, none, next)};
}

llvm::Value* Strip::shifted(const Cells& cells, int dx) {
  if (dx == 0) return cells.middle;
  llvm::Value* distance = llvm::ConstantInt::get(type_, std::abs(dx));
  if (dx < 0) {
    llvm::Value* earlier = emit_->CreateShuffleVector(spread(cells.before), cells.middle,
                                                      llvm::createSequentialMask(lanes_ - 1, lanes_, 0));
    return emit_->CreateIntrinsic(llvm::Intrinsic::fshl, {type_}, {cells.middle, earlier, distance});
  }
  llvm::Value* later =
      emit_->CreateShuffleVector(cells.middle, spread(cells.after), llvm::createSequentialMask(1, lanes_, 0));
  return emit_->CreateIntrinsic(llvm::Intrinsic::fshr, {type_}, {later, cells.middle, distance});
}

}  // namespace gridrule::native
