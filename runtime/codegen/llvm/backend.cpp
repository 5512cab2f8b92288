#include "runtime/codegen/backend.hpp"

#include "dsl/ir/random.hpp"
#include "runtime/codegen/llvm/jit.hpp"
#include "runtime/codegen/llvm/polling.hpp"
#include "runtime/codegen/llvm/translator.hpp"

namespace gridrule::native {
namespace {

// LLVM lifts whatever it can out of a loop, which in a long body takes long and only fills the stack.
constexpr std::size_t longest_loop_body = 600;

using CellWriter = llvm::function_ref<void(llvm::Value* x, llvm::Value* y)>;

// Writes the function for the cell (x, y) and those in the other lanes, inside code with the arguments of a RowsCode.
void write_cells(Emitter& emit, const Subject& subject, llvm::Function& code, llvm::Value* x, llvm::Value* y) {
  llvm::Value* phase_key = code.getArg(3);
  llvm::Value* cell = emit->CreateAdd(emit->CreateMul(y, emit->getInt64(subject.layout.grid.width)), x);
  llvm::Value* key = emit->CreateAdd(phase_key, emit->CreateMul(cell, emit->getInt64(ir::key_stride)));
  if (emit.lanes() > 1) {
    llvm::Type* keys = emit.in_lanes(key->getType());
    llvm::Value* steps = emit->CreateMul(emit->CreateStepVector(keys), llvm::ConstantInt::get(keys, ir::key_stride));
    key = emit->CreateAdd(emit->CreateVectorSplat(emit.lanes(), key), steps);
  }
  Translator(emit, subject, code, CodeKind::rows).translate(x, y, emit->getInt64(0), key);
}

// Where the lanes do not divide the width, a row's last vector overlaps the one before, and writes the same again.
void write_rows(Emitter& emit, const Subject& subject, llvm::Function& code, CellWriter write) {
  const Word width = subject.layout.grid.width;
  const Word lanes = emit.lanes();
  const Word parts = (width + lanes - 1) / lanes;
  const double work = ir::most_work(subject.function, subject.function.body);
  llvm::Value* top = code.getArg(1);
  llvm::Value* bottom = code.getArg(2);
  emit.repeat(emit->CreateSub(bottom, top), [&](llvm::Value* row) {
    llvm::Value* y = emit->CreateAdd(top, row);
    poll_in_loop(emit, code.getArg(0), CodeKind::rows, y, subject.layout.grid.height,
                 work * static_cast<double>(parts));
    emit.repeat(emit->getInt64(parts), [&](llvm::Value* part) {
      poll_in_loop(emit, code.getArg(0), CodeKind::rows, part, parts, work);
      llvm::Value* x = emit->CreateMul(part, emit->getInt64(lanes));
      if (width % lanes != 0) x = emit->CreateBinaryIntrinsic(llvm::Intrinsic::smin, x, emit->getInt64(width - lanes));
      write(x, y);
    });
  });
}

RowsCode compile_rows(Jit& jit, const Subject& subject, unsigned lanes) {
  const auto compile = [&](llvm::function_ref<void(Emitter&, llvm::Function&)> write) {
    return jit.compile_rows([&](llvm::IRBuilder<>& builder, llvm::Function& code) {
      Emitter emit(builder, jit, lanes);
      write(emit, code);
      emit->CreateRet(emit->getTrue());
    });
  };
  if (subject.function.footprint.size <= longest_loop_body) {
    return compile([&](Emitter& emit, llvm::Function& code) {
      write_rows(emit, subject, code, [&](llvm::Value* x, llvm::Value* y) { write_cells(emit, subject, code, x, y); });
    });
  }
  // It takes x and y in place of top and bottom.
  const RowsCode body = compile(
      [&](Emitter& emit, llvm::Function& code) { write_cells(emit, subject, code, code.getArg(1), code.getArg(2)); });
  return compile([&](Emitter& emit, llvm::Function& code) {
    write_rows(emit, subject, code, [&](llvm::Value* x, llvm::Value* y) {
      llvm::Value* done = emit->CreateCall(code.getFunctionType(), emit.import("cells_of_" + code.getName(), body),
                                           {code.getArg(0), x, y, code.getArg(3), code.getArg(4)});
      emit.rarely(emit->CreateNot(done), [&] { emit.give(emit->getFalse()); });
    });
  });
}

RowsCode compile_scalar_rows(Jit& jit, const Kernel& kernel) {
  return compile_rows(jit, {*kernel.program, kernel.layout, kernel.function, no_variation(kernel.function)}, 1);
}

RowsCode compile_lane_rows(Jit& jit, const Kernel& kernel) {
  const ir::Program& program = *kernel.program;
  const Variation variation = variation_in_lanes(kernel.function);
  const unsigned lanes = lane_count(program, kernel.function, variation, jit.vector_bits());
  return lanes == 1 ? compile_scalar_rows(jit, kernel)
                    : compile_rows(jit, {program, kernel.layout, kernel.function, variation}, lanes);
}

TurnCode compile_turn(Jit& jit, const Kernel& kernel) {
  return jit.compile_turn([&](llvm::IRBuilder<>& builder, llvm::Function& code) {
    Emitter emit(builder, jit, 1);
    const Variation variation = no_variation(kernel.function);
    Translator(emit, {*kernel.program, kernel.layout, kernel.function, variation}, code, CodeKind::turn)
        .translate(code.getArg(1), code.getArg(2), code.getArg(3), code.getArg(4));
    emit->CreateRetVoid();
  });
}

class LlvmBackend final : public Backend {
 public:
  explicit LlvmBackend(Vectors vectors) : jit_(vectors) {}

  MachineCode compile(const Kernel& kernel) override {
    const auto by = [&](auto* compiler) { return reinterpret_cast<MachineCode>(compiler(jit_, kernel)); };
    switch (kernel.form) {
      case Kernel::Form::turn: return by(compile_turn);
      case Kernel::Form::scalar_rows: return by(compile_scalar_rows);
      case Kernel::Form::lane_rows: return by(compile_lane_rows);
      case Kernel::Form::plane_rows: return by(compile_plane_rows);
      case Kernel::Form::tile_rows: return by(compile_tile_rows);
      case Kernel::Form::leaf_steps: break;
    }
    return by(compile_leaf_steps);
  }

 private:
  Jit jit_;
};

}  // namespace
}  // namespace gridrule::native

namespace gridrule {

bool is_built_with_backend() { return true; }

std::unique_ptr<Backend> make_backend(Vectors vectors) { return std::make_unique<native::LlvmBackend>(vectors); }

}  // namespace gridrule
