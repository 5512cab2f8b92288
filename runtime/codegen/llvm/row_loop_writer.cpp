// The translator's loops along a row. Each lane starts with what the records hold, and with totals of nothing. The
// lanes count up to the first that changes a record; those after it have seen a stale one, and are taken again.
#include "runtime/codegen/llvm/translator.hpp"

namespace gridrule::native {
namespace {

using Use = RowLoop::Use;

// Adding it changes no number. For reals, that is minus zero.
llvm::Constant* nothing(llvm::Type* type) {
  return type->isFPOrFPVectorTy() ? llvm::ConstantFP::getNegativeZero(type) : llvm::Constant::getNullValue(type);
}

llvm::Value* add_terms(Emitter& emit, Use use, llvm::Value* total, llvm::Value* terms) {
  if (!total->getType()->isDoubleTy())
    return emit->CreateAdd(total, emit->CreateZExt(emit->CreateAddReduce(terms), total->getType()));
  const auto in_order = [&] { return emit->CreateFAddReduce(total, terms); };
  if (use == Use::total) return in_order();
  const auto in_any_order = [&] {
    llvm::CallInst* sum = emit->CreateFAddReduce(nothing(total->getType()), terms);
    sum->setHasAllowReassoc(true);
    return emit->CreateFAdd(total, sum);
  };
  // Adding 2^52 rounds to a whole number, and the result is below 2^53 only if the total is small.
  llvm::Value* large = llvm::ConstantFP::get(total->getType(), 0x1p52);
  llvm::Value* size = emit->CreateUnaryIntrinsic(llvm::Intrinsic::fabs, total);
  llvm::Value* whole = emit->CreateFCmpOEQ(emit->CreateFSub(emit->CreateFAdd(size, large), large), size);
  return emit.usually(emit->CreateAnd(whole, emit->CreateFCmpOLT(size, large)), in_any_order, in_order);
}

// A bit for each lane.
llvm::Value* lanes_differing(Emitter& emit, llvm::Value* one, llvm::Value* other) {
  llvm::Type* bits = llvm::VectorType::getInteger(llvm::cast<llvm::VectorType>(one->getType()));
  return emit->CreateBitCast(emit->CreateICmpNE(emit->CreateBitCast(one, bits), emit->CreateBitCast(other, bits)),
                             emit->getIntNTy(emit.lanes()));
}

}  // namespace

void Translator::write_row_loop(const ir::Instruction& loop, const RowLoop& row_loop) {
  const unsigned lanes = lane_count(subject_.program, function_, row_loop.variation, emit_.target().vector_bits());
  Emitter emit(*emit_, emit_.target(), lanes);
  Translator inner(emit, {subject_.program, subject_.layout, function_, row_loop.variation},
                   *emit_->GetInsertBlock()->getParent(), kind_);
  inner.values_ = values_;
  inner.variables_ = variables_;
  for (const RowLoop::Variable variable : row_loop.variables)
    inner.variables_[variable.index] = inner.new_variable(variable.index);

  const Word width = subject_.layout.grid.width;
  llvm::AllocaInst* next = emit.variable(emit->getInt64(0));
  emit.loop([&](llvm::Value*) { return emit->CreateICmpSLT(emit.held(next), emit->getInt64(width)); },
            [&](llvm::Value*) {
              // The last vector overlaps the one before.
              llvm::Value* x =
                  emit->CreateBinaryIntrinsic(llvm::Intrinsic::smin, emit.held(next), emit->getInt64(width - lanes));
              inner.value(loop.result) = {x, function_[loop.result].range, true};
              llvm::Value* taken = write_row_loop_lanes(loop, row_loop, inner, emit->CreateSub(emit.held(next), x));
              emit->CreateStore(emit->CreateAdd(x, taken), next);
            });
}

llvm::Value* Translator::write_row_loop_lanes(const ir::Instruction& loop, const RowLoop& row_loop, Translator& inner,
                                              llvm::Value* done) {
  Emitter& emit = inner.emit_;
  const auto type_of = [&](std::size_t variable) { return inner.variables_[variable]->getAllocatedType(); };
  for (const auto [index, use] : row_loop.variables) {
    if (use == Use::local) continue;
    emit->CreateStore(use == Use::record ? emit.convert(held(index), type_of(index)) : nothing(type_of(index)),
                      inner.variables_[index]);
  }
  inner.running_ = emit.variable(llvm::Constant::getAllOnesValue(emit.flag_type(true)));
  inner.write(loop.blocks[0]);

  llvm::IntegerType* bits = emit->getIntNTy(emit.lanes());
  llvm::Value* fresh = emit->CreateShl(llvm::Constant::getAllOnesValue(bits), emit->CreateTrunc(done, bits));
  llvm::Value* changed = llvm::Constant::getNullValue(bits);
  for (const auto [index, use] : row_loop.variables) {
    if (use != Use::record) continue;
    changed = emit->CreateOr(lanes_differing(emit, inner.held(index).code, emit.convert(held(index), type_of(index))),
                             changed);
  }
  changed = emit->CreateAnd(fresh, changed);

  llvm::AllocaInst* counted = emit.variable(fresh);
  llvm::AllocaInst* taken = emit.variable(emit->getInt64(emit.lanes()));
  emit.rarely(emit->CreateIsNotNull(changed), [&] {
    llvm::Value* first = emit->CreateZExt(emit->CreateBinaryIntrinsic(llvm::Intrinsic::cttz, changed, emit->getTrue()),
                                          emit->getInt64Ty());
    llvm::Value* up_to_first = emit->CreateXor(changed, emit->CreateSub(changed, Emitter::constant(bits, 1)));
    emit->CreateStore(emit->CreateAnd(fresh, up_to_first), counted);
    emit->CreateStore(emit->CreateAdd(first, emit->getInt64(1)), taken);
    for (const auto [index, use] : row_loop.variables) {
      if (use != Use::record) continue;
      const Value record{emit->CreateExtractElement(inner.held(index).code, first), function_.variables[index].range};
      emit->CreateStore(emit.convert(record, variables_[index]->getAllocatedType()), variables_[index]);
    }
  });

  llvm::Value* counts = emit->CreateBitCast(emit.held(counted), emit.flag_type(true));
  for (const auto [index, use] : row_loop.variables) {
    if (use == Use::local || use == Use::record) continue;
    llvm::Value* terms = emit.select(counts, inner.held(index).code, nothing(type_of(index)));
    emit->CreateStore(add_terms(emit, use, held(index).code, terms), variables_[index]);
  }
  return emit.held(taken);
}

}  // namespace gridrule::native
