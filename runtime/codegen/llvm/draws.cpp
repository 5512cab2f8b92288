#include "runtime/codegen/llvm/draws.hpp"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/PatternMatch.h>

#include <bit>

#include "dsl/ir/random.hpp"

namespace gridrule::native {
namespace {

constexpr unsigned last_fold = 31;
constexpr unsigned unused_bits = 11;

llvm::Value* folded(Emitter& emit, llvm::Value* bits, unsigned by) {
  return emit->CreateXor(bits, emit->CreateLShr(bits, by));
}

llvm::Value* upper_halves(Emitter& emit, llvm::Value* numbers) {
  llvm::Type* half = emit->getIntNTy(numbers->getType()->getScalarSizeInBits() / 2);
  llvm::Value* halves = emit->CreateBitCast(numbers, llvm::FixedVectorType::get(half, 2 * emit.lanes()));
  return emit->CreateShuffleVector(
      halves, llvm::createStrideMask(std::endian::native == std::endian::little ? 1 : 0, 2, emit.lanes()));
}

}  // namespace

llvm::Value* scramble(Emitter& emit, llvm::Value* bits) {
  bits = emit->CreateMul(folded(emit, bits, 30), llvm::ConstantInt::get(bits->getType(), ir::scramble_first_factor));
  bits = emit->CreateMul(folded(emit, bits, 27), llvm::ConstantInt::get(bits->getType(), ir::scramble_second_factor));
  return folded(emit, bits, last_fold);
}

// The last fold leaves the upper 16 bits as they are. Those nearly always decide, and four times as many fit a vector.
llvm::Value* is_draw_below(Emitter& emit, llvm::Value* draw, llvm::Value* limit) {
  namespace pattern = llvm::PatternMatch;
  llvm::Value* mixed = nullptr;
  const auto scrambled = pattern::m_Xor(pattern::m_Value(mixed),
                                        pattern::m_LShr(pattern::m_Deferred(mixed), pattern::m_SpecificInt(last_fold)));
  if (!pattern::match(draw, pattern::m_LShr(scrambled, pattern::m_SpecificInt(unused_bits)))) return nullptr;

  const auto* computed = llvm::dyn_cast<llvm::Instruction>(limit);
  if (computed != nullptr && !computed->getParent()->isEntryBlock()) return nullptr;

  llvm::Value* leading = upper_halves(emit, upper_halves(emit, mixed));
  llvm::Value* bound = emit.at_entry([&] {
    llvm::Value* upper = emit->CreateBinaryIntrinsic(llvm::Intrinsic::umin, emit->CreateLShr(limit, 48 - unused_bits),
                                                     emit->getInt64(0xffff));
    return emit->CreateVectorSplat(emit.lanes(), emit->CreateTrunc(upper, emit->getInt16Ty()));
  });
  const auto exactly = [&] {
    // Frozen, so that LLVM does not take this for the fold that was written before, and keep that.
    llvm::Value* again = emit->CreateLShr(folded(emit, emit->CreateFreeze(mixed), last_fold), unused_bits);
    return emit->CreateICmpULT(again, emit->CreateVectorSplat(emit.lanes(), limit));
  };
  return emit.usually(
      emit->CreateNot(emit.any(emit->CreateICmpEQ(leading, bound))),
      [&] { return emit->CreateICmpULT(leading, bound); }, exactly);
}

}  // namespace gridrule::native
