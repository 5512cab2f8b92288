#include "runtime/codegen/llvm/maths.hpp"

#include <cstddef>
#include <stdexcept>
#include <string>

#include "dsl/ir/math.hpp"
#include "dsl/ir/math_many.hpp"

namespace gridrule::native {
namespace {

namespace math = ir::math;

struct Addresses {
  llvm::Value* one;
  llvm::Value* many;
};

Addresses addresses_of(Emitter& emit, ir::Op op) {
  const auto of = [&](auto* one, auto* many) {
    const std::string name = "maths" + std::to_string(static_cast<int>(op));
    return Addresses{emit.import(name, one), emit.import(name + "_many", many)};
  };
  switch (op) {
    case ir::Op::real_mod: return of(math::floored_mod, math::floored_mod_many);
    case ir::Op::pow: return of(math::pow, math::pow_many);
    case ir::Op::exp: return of(math::exp, math::exp_many);
    case ir::Op::log: return of(math::log, math::log_many);
    case ir::Op::sin: return of(math::sin, math::sin_many);
    case ir::Op::cos: return of(math::cos, math::cos_many);
    case ir::Op::atan2: return of(math::atan2, math::atan2_many);
    default: throw std::logic_error("not a function of math.hpp");
  }
}

llvm::Value* call_once(Emitter& emit, llvm::Value* function, llvm::ArrayRef<llvm::Value*> numbers) {
  const llvm::SmallVector<llvm::Type*> types(numbers.size(), emit->getDoubleTy());
  llvm::CallInst* result = emit->CreateCall(llvm::FunctionType::get(types[0], types, false), function, numbers);
  result->setDoesNotAccessMemory();
  return result;
}

llvm::Value* call_for_lanes(Emitter& emit, llvm::Value* function, llvm::ArrayRef<llvm::Value*> vectors) {
  llvm::AllocaInst* results = emit.stack_slot(emit.real_type(true));
  llvm::AllocaInst* many = emit.stack_slot(llvm::ArrayType::get(emit->getInt64Ty(), sizeof(math::Many) / 8));
  llvm::Value* first = emit.variable(vectors[0]);
  emit->CreateStore(results, emit.at_offset(many, offsetof(math::Many, results)));
  emit->CreateStore(first, emit.at_offset(many, offsetof(math::Many, a)));
  emit->CreateStore(vectors.size() > 1 ? emit.variable(vectors[1]) : first,
                    emit.at_offset(many, offsetof(math::Many, b)));
  emit->CreateStore(emit->getInt64(emit.lanes()), emit.at_offset(many, offsetof(math::Many, count)));
  emit->CreateCall(llvm::FunctionType::get(emit->getVoidTy(), {emit->getPtrTy()}, false), function, {many});
  return emit.held(results);
}

}  // namespace

llvm::Value* call_maths(Emitter& emit, ir::Op op, llvm::ArrayRef<llvm::Value*> arguments) {
  const Addresses function = addresses_of(emit, op);
  return arguments[0]->getType()->isVectorTy() ? call_for_lanes(emit, function.many, arguments)
                                               : call_once(emit, function.one, arguments);
}

}  // namespace gridrule::native
