// A circuit as machine code. The rows are taken in blocks that fit the nearest cache, and each block in strips one
// vector wide. Down a strip, what the circuit found in the rows above is carried along:
//
//        | 1 | 2 | 3 |
//        v   v   v   v
//        | 4 | 5 | 6 |
#include <algorithm>
#include <bit>
#include <cstddef>
#include <map>
#include <utility>
#include <vector>

#include "dsl/ir/evaluate.hpp"
#include "runtime/codegen/circuit/pipeline.hpp"
#include "runtime/codegen/llvm/emitter.hpp"
#include "runtime/codegen/llvm/jit.hpp"
#include "runtime/codegen/llvm/planes_gates.hpp"
#include "runtime/codegen/llvm/planes_history.hpp"
#include "runtime/codegen/llvm/planes_strip.hpp"

namespace gridrule::native {
namespace {

using circuit::Input;
using circuit::Pipeline;

// A block's warm-up rows are computed in vain, and its strips should share what they load through the nearest cache.
constexpr Word least_block_rows = 64;
constexpr Word block_rows_for_a_warm_up_row = 8;
// Writing a small loop body twice saves moving the carried values from register to register.
constexpr std::size_t most_stages_written_twice = 32;
// Planes larger than this come from memory in every single step. Fetching the next block ahead, in the order that it
// lies in, and writing past the caches is then nearly three times as quick; for smaller ones it is half as quick.
constexpr Word most_cached_bytes = Word{24} << 20;

class PlaneWriter {
 public:
  PlaneWriter(Emitter& emit, llvm::Function& function, const Layout& layout, const Pipeline& pipeline)
      : emit_(emit),
        function_(function),
        layout_(layout),
        pipeline_(pipeline),
        words_(Strip::words_in_row(layout.grid)),
        row_bytes_(layout.plane_stride * Strip::word_bytes),
        block_rows_(std::max(least_block_rows, block_rows_for_a_warm_up_row * pipeline.warm_up)),
        lanes_(std::min<Word>(emit.target().vector_bits() / Strip::word_bits, std::bit_floor<std::uint64_t>(words_))),
        type_(llvm::FixedVectorType::get(emit->getInt64Ty(), lanes_)),
        zero_(llvm::Constant::getNullValue(type_)),
        history_(emit, pipeline, type_) {}

  void write() {
    declare();
    const auto write_streaming = [&] {
      streams_ = true;
      write_blocks();
      // Other threads must see what was written past the caches.
      emit_->CreateFence(llvm::AtomicOrdering::SequentiallyConsistent);
    };
    if (outgrows_caches()) {
      llvm::Value* reused =
          emit_->CreateLoad(emit_->getInt8Ty(), emit_.at_offset(function_.getArg(0), offsetof(Frame, rows_reused)));
      emit_.branch(emit_->CreateIsNotNull(reused), [&] { write_blocks(); }, write_streaming);
    } else {
      write_blocks();
    }
    emit_->CreateRet(emit_->CreateIsNull(emit_->CreateOrReduce(get(failed_))));
  }

 private:
  using Variable = llvm::AllocaInst*;

  void write_blocks() {
    llvm::Value* bottom = function_.getArg(2);
    count_up(function_.getArg(1), bottom, block_rows_, [&](llvm::Value* top) {
      llvm::Value* end = least(plus(top, block_rows_), bottom);
      emit_->CreateStore(bytes(end), fetched_);
      count_up(number(0), number(words_), lanes_, [&](llvm::Value* word) {
        // The last strip may overlap the one before.
        Strip strip(emit_, layout_.grid, type_, least(word, number(words_ - lanes_)));
        walk(strip, top, end);
      });
    });
  }

  llvm::Value* number(Word value) { return emit_->getInt64(value); }
  llvm::Value* plus(llvm::Value* value, Word more) { return emit_->CreateAdd(value, number(more)); }
  llvm::Value* least(llvm::Value* a, llvm::Value* b) {
    return emit_->CreateBinaryIntrinsic(llvm::Intrinsic::smin, a, b);
  }
  llvm::Value* bytes(llvm::Value* rows) { return emit_->CreateMul(rows, number(row_bytes_)); }
  llvm::Value* grid_end() { return number(layout_.grid.height * row_bytes_); }
  llvm::Value* get(Variable variable) { return emit_->CreateLoad(variable->getAllocatedType(), variable); }

  [[nodiscard]] bool outgrows_caches() const {
    return (std::ssize(sources_) + std::ssize(targets_)) * layout_.plane_size * Strip::word_bytes > most_cached_bytes;
  }

  llvm::Value* plane_address(std::size_t frame_offset, ir::ColumnId column, int plane) {
    llvm::Type* pointer = emit_->getPtrTy();
    llvm::Value* columns = emit_->CreateLoad(pointer, emit_->CreatePtrAdd(function_.getArg(0), number(frame_offset)));
    llvm::Value* first = emit_->CreateLoad(pointer, emit_->CreateConstGEP1_64(pointer, columns, column));
    return emit_->CreatePtrAdd(first, number(plane * layout_.plane_size * Strip::word_bytes));
  }

  void declare() {
    fetched_ = emit_->CreateAlloca(emit_->getInt64Ty());
    failed_ = emit_->CreateAlloca(type_);
    emit_->CreateStore(zero_, failed_);
    for (const Pipeline::Stage& stage : pipeline_.stages) {
      if (!stage.input) continue;
      if (!rows_.contains(stage.dy)) rows_[stage.dy] = emit_->CreateAlloca(emit_->getInt64Ty());
      const auto [column, plane, dx] = *stage.input;
      if (column != Input::inside) sources_[{column, plane}] = plane_address(offsetof(Frame, columns), column, plane);
    }
    for (const Pipeline::Output& output : pipeline_.outputs) {
      targets_.push_back(plane_address(offsetof(Frame, next_columns), output.column, output.plane));
    }
  }

  // Calls `body` with from, from + step, ... while they are less than `to`.
  void count_up(llvm::Value* from, llvm::Value* to, Word step, llvm::function_ref<void(llvm::Value*)> body) {
    const auto nth = [&](llvm::Value* n) { return emit_->CreateAdd(from, emit_->CreateMul(n, number(step))); };
    emit_.loop([&](llvm::Value* n) { return emit_->CreateICmpSLT(nth(n), to); }, [&](llvm::Value* n) { body(nth(n)); });
  }

  void start_rows(llvm::Value* first) {
    const Word height = layout_.grid.height;
    for (const auto& [dy, row] : rows_) {
      // The walk starts fewer than `block_rows_` above the grid, so this is never negative.
      const auto wrapped = [&, dy = dy] {
        return emit_->CreateURem(plus(first, ir::floored_mod(dy, height) + block_rows_ * height), number(height));
      };
      emit_->CreateStore(bytes(layout_.grid.wrap_y ? wrapped() : plus(first, dy)), row);
    }
  }

  void walk(Strip& strip, llvm::Value* top, llvm::Value* bottom) {
    history_.forget();
    const Word copies = pipeline_.stages.size() <= most_stages_written_twice ? 2 : 1;
    // One more row of warming up makes an odd number even.
    llvm::Value* first = plus(top, -pipeline_.warm_up);
    first = emit_->CreateSub(first, emit_->CreateURem(emit_->CreateSub(bottom, first), number(copies)));
    start_rows(first);
    llvm::Value* first_written = bytes(top);
    count_up(bytes(first), bytes(bottom), copies * row_bytes_, [&](llvm::Value* row) {
      for (Word copy = 0; copy < copies; ++copy, row = plus(row, row_bytes_)) {
        compute_stages(strip);
        advance_rows();
        finish_row(strip, row, first_written);
      }
    });
  }

  void advance_rows() {
    for (const auto& [dy, row] : rows_) {
      llvm::Value* next = plus(get(row), row_bytes_);
      if (layout_.grid.wrap_y) next = emit_->CreateSelect(emit_->CreateICmpEQ(next, grid_end()), number(0), next);
      emit_->CreateStore(next, row);
    }
  }

  // Loads that several inputs share are merged by LLVM.
  llvm::Value* read(Strip& strip, Input input, int dy) {
    llvm::Value* row = get(rows_.at(dy));
    llvm::Value* on_grid = layout_.grid.wrap_y ? emit_->getTrue() : emit_->CreateICmpULT(row, grid_end());
    if (input.column == Input::inside) {
      return emit_->CreateSelect(on_grid, strip.shifted(strip.inside(), input.dx), zero_);
    }
    // One row of the margin stands in for all that are past a wall.
    row = emit_->CreateSelect(on_grid, row, grid_end());
    return strip.shifted(strip.load(emit_->CreatePtrAdd(sources_.at({input.column, input.plane}), row)), input.dx);
  }

  void compute_stages(Strip& strip) {
    history_.next_row();
    GateWriter gates(*emit_, emit_.target(), type_);
    for (std::size_t index = 0; index < pipeline_.stages.size(); ++index) {
      const Pipeline::Stage& stage = pipeline_.stages[index];
      GateWriter::Operands operands{zero_, zero_, zero_};
      std::ranges::transform(stage.operands, operands.begin(),
                             [&](Pipeline::Tap operand) { return history_.tap(operand); });
      history_.record(index, stage.input ? read(strip, *stage.input, stage.dy) : gates.gate(stage.table, operands));
    }
  }

  // Within the caches a jump costs more than writing, while warming up, to a row that is put right afterwards.
  void finish_row(Strip& strip, llvm::Value* row, llvm::Value* first_written) {
    llvm::Value* warm = emit_->CreateICmpSGE(row, first_written);
    if (streams_) {
      emit_.branch(warm, [&] {
        write_outputs(strip, row);
        fetch_ahead();
      });
    } else {
      write_outputs(strip, emit_.select(warm, row, first_written));
    }
    if (!pipeline_.fails) return;
    llvm::Value* failing = emit_->CreateSelect(warm, strip.trimmed(history_.tap(*pipeline_.fails)), zero_);
    emit_->CreateStore(emit_->CreateOr(get(failed_), failing), failed_);
  }

  void write_outputs(Strip& strip, llvm::Value* row) {
    for (std::size_t index = 0; index < targets_.size(); ++index) {
      strip.store(emit_->CreatePtrAdd(targets_[index], row), history_.tap(pipeline_.outputs[index].tap), streams_);
    }
  }

  // For each vector written, one of the next block.
  void fetch_ahead() {
    llvm::Value* for_reading = emit_->getInt32(0);
    llvm::Value* second_cache = emit_->getInt32(2);
    llvm::Value* as_data = emit_->getInt32(1);
    for (const auto& [plane, source] : sources_) {
      emit_->CreateIntrinsic(llvm::Intrinsic::prefetch, {emit_->getPtrTy()},
                             {emit_->CreatePtrAdd(source, get(fetched_)), for_reading, second_cache, as_data});
    }
    const Word strips = (words_ + lanes_ - 1) / lanes_;
    emit_->CreateStore(plus(get(fetched_), row_bytes_ / strips), fetched_);
  }

  Emitter& emit_;
  llvm::Function& function_;
  const Layout& layout_;
  const Pipeline& pipeline_;
  Word words_;
  Word row_bytes_;
  Word block_rows_;
  Word lanes_;
  llvm::FixedVectorType* type_;
  llvm::Value* zero_;
  History history_;

  std::map<std::pair<ir::ColumnId, int>, llvm::Value*> sources_;  // By column and plane.
  std::vector<llvm::Value*> targets_;                             // By output.
  std::map<int, Variable> rows_;  // The row that the inputs of each dy read next, in bytes.
  Variable fetched_ = nullptr;
  Variable failed_ = nullptr;
  bool streams_ = false;  // Of the code being written.
};

}  // namespace

RowsCode compile_plane_rows(Jit& jit, const Kernel& kernel) {
  const Pipeline& pipeline = circuit::pipeline_of(*kernel.circuit);
  return jit.compile_rows([&](llvm::IRBuilder<>& builder, llvm::Function& function) {
    Emitter emit(builder, jit, 1);
    PlaneWriter(emit, function, kernel.layout, pipeline).write();
  });
}

}  // namespace gridrule::native
