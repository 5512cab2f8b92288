#include "runtime/engine/native/compiler.hpp"

#include "dsl/ir/random.hpp"
#include "runtime/engine/native/jit.hpp"
#include "runtime/engine/native/translator.hpp"

namespace gridrule::native {
namespace {

// Where the lanes do not divide the width, a row's last vector overlaps the one before, and writes the same again.
RowsCode compile_rows(Jit& jit, const Source& source, unsigned lanes) {
  return jit.compile_rows([&](llvm::IRBuilder<>& builder, llvm::Function& code) {
    Emitter emit(builder, jit, lanes);
    Translator translator(emit, source, code, Shape::rows);
    llvm::Value* top = code.getArg(1);
    llvm::Value* bottom = code.getArg(2);
    llvm::Value* phase_key = code.getArg(3);
    const Word width = source.layout.grid.width;

    const auto key_of = [&](llvm::Value* x, llvm::Value* y) {
      llvm::Value* cell = emit->CreateAdd(emit->CreateMul(y, emit->getInt64(width)), x);
      llvm::Value* key = emit->CreateAdd(phase_key, emit->CreateMul(cell, emit->getInt64(ir::key_stride)));
      if (lanes == 1) return key;
      llvm::Type* keys = emit.in_lanes(key->getType());
      llvm::Value* steps = emit->CreateMul(emit->CreateStepVector(keys), llvm::ConstantInt::get(keys, ir::key_stride));
      return emit->CreateAdd(emit->CreateVectorSplat(lanes, key), steps);
    };
    emit.repeat(emit->CreateSub(bottom, top), [&](llvm::Value* row) {
      llvm::Value* y = emit->CreateAdd(top, row);
      emit.repeat(emit->getInt64((width + lanes - 1) / lanes), [&](llvm::Value* part) {
        llvm::Value* x = emit->CreateMul(part, emit->getInt64(lanes));
        if (width % lanes != 0)
          x = emit->CreateBinaryIntrinsic(llvm::Intrinsic::smin, x, emit->getInt64(width - lanes));
        translator.translate(x, y, emit->getInt64(0), key_of(x, y));
      });
    });
    emit->CreateRet(emit->getTrue());
  });
}

}  // namespace

Compiler::Compiler(const ir::Program& program, const Layout& layout, Vectors vectors)
    : program_(program), layout_(layout), vectors_(vectors) {}

Compiler::~Compiler() = default;

Jit& Compiler::jit() {
  if (!jit_) jit_ = std::make_unique<Jit>(vectors_);
  return *jit_;
}

TurnCode Compiler::turn(const ir::Function& function) {
  return jit().compile_turn([&](llvm::IRBuilder<>& builder, llvm::Function& code) {
    Emitter emit(builder, jit(), 1);
    const Variation variation = no_variation(function);
    Translator(emit, {program_, layout_, function, variation}, code, Shape::turn)
        .translate(code.getArg(1), code.getArg(2), code.getArg(3), code.getArg(4));
    emit->CreateRetVoid();
  });
}

RowsCode Compiler::scalar_rows(const ir::Function& function) {
  return compile_rows(jit(), {program_, layout_, function, no_variation(function)}, 1);
}

RowsCode Compiler::lane_rows(const ir::Function& function) {
  const Variation variation = variation_in_lanes(program_, function);
  const unsigned lanes = lane_count(program_, function, variation, jit().vector_bits());
  return lanes == 1 ? scalar_rows(function) : compile_rows(jit(), {program_, layout_, function, variation}, lanes);
}

}  // namespace gridrule::native
