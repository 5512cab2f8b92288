#include "runtime/codegen/llvm/polling.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>

namespace gridrule::native {

void poll_in_loop(Emitter& emit, llvm::Value* frame, CodeKind kind, llvm::Value* round, Word most_rounds, double work) {
  constexpr double work_between_polls = 1 << 20;
  const std::uint64_t period = std::bit_floor(static_cast<std::uint64_t>(1 + work_between_polls / (1 + work)));
  if (most_rounds < static_cast<Word>(period)) return;
  const auto poll = [&] {
    llvm::Value* flag = emit->CreateLoad(emit->getPtrTy(), emit.at_offset(frame, offsetof(Frame, cancel)));
    llvm::LoadInst* cancelled = emit->CreateLoad(emit->getInt8Ty(), flag);
    cancelled->setAtomic(llvm::AtomicOrdering::Monotonic);
    emit.rarely(emit->CreateIsNotNull(cancelled), [&] {
      emit->CreateStore(emit->getInt64(Failure::cancelled),
                        emit.at_offset(frame, offsetof(Frame, failure) + offsetof(Failure, site)));
      emit.give(kind == CodeKind::rows ? emit->getFalse() : nullptr);
    });
  };
  if (period == 1) return poll();
  // Not in the first round, as most loops that may be long are short.
  emit.rarely(emit->CreateIsNull(emit->CreateAnd(emit->CreateAdd(round, emit->getInt64(1)), period - 1)), poll);
}

}  // namespace gridrule::native
