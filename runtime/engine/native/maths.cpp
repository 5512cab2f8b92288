#include "runtime/engine/native/maths.hpp"

#include <bit>

namespace gridrule::native {
namespace {

using Values = llvm::SmallVector<llvm::Value*>;
using Buffers = llvm::SmallVector<llvm::AllocaInst*>;

llvm::Value* call_once(Emitter& emit, llvm::Value* function, llvm::ArrayRef<llvm::Value*> numbers) {
  const llvm::SmallVector<llvm::Type*> types(numbers.size(), emit->getDoubleTy());
  llvm::CallInst* result = emit->CreateCall(llvm::FunctionType::get(types[0], types, false), function, numbers);
  result->setDoesNotAccessMemory();
  return result;
}

llvm::Value* place_of(Emitter& emit, llvm::AllocaInst* buffer, llvm::Value* lane) {
  return emit->CreateGEP(emit->getDoubleTy(), buffer, lane);
}

Values numbers_in(Emitter& emit, const Buffers& buffers, llvm::Value* lane) {
  Values numbers;
  for (llvm::AllocaInst* buffer : buffers)
    numbers.push_back(emit->CreateLoad(emit->getDoubleTy(), place_of(emit, buffer, lane)));
  return numbers;
}

llvm::Value* call_for_each_lane(Emitter& emit, llvm::Value* function, const Buffers& buffers) {
  emit.repeat(emit->getInt64(emit.lanes()), [&](llvm::Value* lane) {
    llvm::Value* result = call_once(emit, function, numbers_in(emit, buffers, lane));
    emit->CreateStore(result, place_of(emit, buffers[0], lane));
  });
  return emit.held(buffers[0]);
}

llvm::Value* call_for_each_value(Emitter& emit, llvm::Value* function, const Buffers& buffers) {
  llvm::Type* mask_bits = emit->getIntNTy(emit.lanes());
  llvm::Type* words = emit.in_lanes(emit->getInt64Ty());
  llvm::AllocaInst* results = emit.variable(llvm::Constant::getNullValue(emit.real_type(true)));
  llvm::AllocaInst* waiting = emit.variable(llvm::Constant::getAllOnesValue(mask_bits));
  const auto any_waits = [&](llvm::Value* /*round*/) { return emit->CreateIsNotNull(emit.held(waiting)); };
  emit.loop(any_waits, [&](llvm::Value* /*round*/) {
    llvm::Value* first = emit->CreateBinaryIntrinsic(llvm::Intrinsic::cttz, emit.held(waiting), emit->getTrue());
    const Values numbers = numbers_in(emit, buffers, emit->CreateZExt(first, emit->getInt64Ty()));
    llvm::Value* result = emit->CreateVectorSplat(emit.lanes(), call_once(emit, function, numbers));
    llvm::Value* alike = llvm::Constant::getAllOnesValue(emit.flag_type(true));
    for (const auto& [buffer, number] : llvm::zip(buffers, numbers)) {
      // By their bits, as NaN equals nothing and the two zeros differ.
      llvm::Value* wanted = emit->CreateBitCast(emit->CreateVectorSplat(emit.lanes(), number), words);
      alike = emit->CreateAnd(emit->CreateICmpEQ(emit->CreateLoad(words, buffer), wanted), alike);
    }
    emit->CreateStore(emit.select(alike, result, emit.held(results)), results);
    emit->CreateStore(emit->CreateAnd(emit.held(waiting), emit->CreateNot(emit->CreateBitCast(alike, mask_bits))),
                      waiting);
  });
  return emit.held(results);
}

}  // namespace

llvm::Value* call_maths(Emitter& emit, llvm::Value* function, llvm::ArrayRef<llvm::Value*> arguments, bool repetitive) {
  if (!arguments[0]->getType()->isVectorTy()) return call_once(emit, function, arguments);
  Buffers buffers;
  for (llvm::Value* argument : arguments) buffers.push_back(emit.variable(argument));
  constexpr bool first_lane_is_lowest_bit = std::endian::native == std::endian::little;
  return repetitive && first_lane_is_lowest_bit ? call_for_each_value(emit, function, buffers)
                                                : call_for_each_lane(emit, function, buffers);
}

}  // namespace gridrule::native
