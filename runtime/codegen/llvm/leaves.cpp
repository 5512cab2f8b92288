// A plane of the square is eight vectors. Lane k of vector i is the row 8k + i. What comes in over the square's edges
// is wrong, but gets only one cell further in each step.
#include "runtime/codegen/leaf_job.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <utility>

#include "dsl/ir/evaluate.hpp"
#include "runtime/codegen/circuit/pipeline.hpp"
#include "runtime/codegen/llvm/emitter.hpp"
#include "runtime/codegen/llvm/planes_gates.hpp"

namespace gridrule::native {
namespace {

using circuit::Input;
using circuit::Pipeline;

constexpr int vectors_in_plane = 8;
constexpr int lanes = 8;

class LeafWriter {
 public:
  LeafWriter(Emitter& emit, llvm::Function& function, const Pipeline& pipeline,
             const std::vector<CellCode::Part>& parts, int planes, std::optional<int> grid_plane)
      : emit_(emit),
        function_(function),
        pipeline_(pipeline),
        parts_(parts),
        grid_plane_(grid_plane),
        type_(llvm::FixedVectorType::get(emit->getInt64Ty(), lanes)),
        words_type_(llvm::FixedVectorType::get(emit->getInt32Ty(), 2 * lanes)),
        leaf_type_(llvm::FixedVectorType::get(emit->getInt32Ty(), lanes / 2)),
        zero_(llvm::Constant::getNullValue(type_)),
        gates_(*emit, emit.target(), type_),
        cells_(planes * vectors_in_plane) {}

  void write() {
    failed_ = emit_->CreateAlloca(type_);
    for (llvm::AllocaInst*& variable : cells_) variable = emit_->CreateAlloca(type_);
    emit_->CreateStore(zero_, failed_);
    read_quarters();
    emit_.repeat(function_.getArg(2), [this](llvm::Value* /*step*/) { step(); });
    llvm::Value* middle = leaf_address(offsetof(LeafJob, middle));
    for (std::size_t index = 0; index < cells_.size(); ++index)
      emit_->CreateAlignedStore(middle_of(get(cells_[index])), part_of(middle, index), llvm::Align(4));
    emit_->CreateRet(emit_->CreateIsNull(emit_->CreateOrReduce(middle_of(get(failed_)))));
  }

 private:
  llvm::Value* get(llvm::AllocaInst* variable) { return emit_->CreateLoad(type_, variable); }
  llvm::Value* part_of(llvm::Value* leaf, std::size_t index) {
    return emit_->CreateConstGEP1_64(leaf_type_, leaf, index);
  }
  llvm::Value* leaf_address(std::size_t offset) {
    return emit_->CreateLoad(emit_->getPtrTy(), emit_->CreatePtrAdd(function_.getArg(4), emit_->getInt64(offset)));
  }

  void read_quarters() {
    std::array<llvm::Value*, 4> quarters{};
    for (std::size_t which = 0; which < quarters.size(); ++which) quarters[which] = leaf_address(which * sizeof(void*));
    for (std::size_t index = 0; index < cells_.size(); ++index) {
      const auto above_and_below = [&](std::size_t which) {
        const auto rows = [&](llvm::Value* leaf) {
          return emit_->CreateAlignedLoad(leaf_type_, part_of(leaf, index), llvm::Align(4));
        };
        return emit_->CreateShuffleVector(rows(quarters[which]), rows(quarters[which + 2]), {0, 1, 2, 3, 4, 5, 6, 7});
      };
      llvm::Value* words = emit_->CreateShuffleVector(above_and_below(0), above_and_below(1),
                                                      {0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15});
      emit_->CreateStore(emit_->CreateBitCast(words, type_), cells_[index]);
    }
  }

  llvm::Value* middle_of(llvm::Value* rows) {
    llvm::Value* words = emit_->CreateBitCast(emit_->CreateLShr(rows, LeafJob::side / 2), words_type_);
    return emit_->CreateShuffleVector(words, {4, 6, 8, 10});
  }

  void step() {
    std::vector<std::pair<llvm::AllocaInst*, llvm::Value*>> next;
    llvm::Value* failed = get(failed_);
    for (int row = 0; row < vectors_in_plane; ++row) {
      for (const Pipeline::Output& output : pipeline_.outputs) {
        next.emplace_back(variable(plane_of(output.column, output.plane), row),
                          on_grid(flipped_at_rest(tap(output.tap, row), output.column, output.plane), row));
      }
      if (pipeline_.fails) failed = emit_->CreateOr(failed, on_grid(tap(*pipeline_.fails, row), row));
    }
    for (const auto& [place, value] : next) emit_->CreateStore(value, place);
    emit_->CreateStore(failed, failed_);
  }

  [[nodiscard]] const CellCode::Part& part(ir::ColumnId column) const {
    return *std::ranges::find(parts_, column, &CellCode::Part::column);
  }
  [[nodiscard]] int plane_of(ir::ColumnId column, int plane) const { return part(column).first_plane + plane; }
  llvm::AllocaInst* variable(int plane, int row) { return cells_[plane * vectors_in_plane + row]; }

  llvm::Value* flipped_at_rest(llvm::Value* bits, ir::ColumnId column, int plane) {
    return (part(column).rest >> plane & 1) != 0 ? emit_->CreateNot(bits) : bits;
  }
  llvm::Value* on_grid(llvm::Value* bits, int row) {
    return grid_plane_ ? emit_->CreateAnd(bits, get(variable(*grid_plane_, row))) : bits;
  }

  llvm::Value* tap(Pipeline::Tap tap, int row) {
    return stage(tap.stage, row - tap.age + pipeline_.stages[tap.stage].dy);
  }

  // Here a stage's rows are counted as those of its inputs are, whatever its `dy`.
  llvm::Value* stage(int index, int row) {
    llvm::Value*& known = stages_[{index, row}];
    if (known != nullptr) return known;
    const auto within = static_cast<int>(ir::floored_mod(row, vectors_in_plane));
    if (within != row) {
      std::array<int, lanes> order{};
      for (int lane = 0; lane < lanes; ++lane)
        order[lane] = static_cast<int>(ir::floored_mod(lane + (row - within) / vectors_in_plane, lanes));
      return known = emit_->CreateShuffleVector(stage(index, within), order);
    }
    const Pipeline::Stage& described = pipeline_.stages[index];
    if (described.input) return known = read(*described.input, row);
    GateWriter::Operands operands{zero_, zero_, zero_};
    std::ranges::transform(described.operands, operands.begin(),
                           [&](Pipeline::Tap operand) { return tap(operand, row - described.dy); });
    return known = gates_.gate(described.table, operands);
  }

  llvm::Value* read(Input input, int row) {
    llvm::Value* bits = llvm::Constant::getAllOnesValue(type_);
    if (input.column != Input::inside) {
      bits = flipped_at_rest(get(variable(plane_of(input.column, input.plane), row)), input.column, input.plane);
    } else if (grid_plane_) {
      bits = get(variable(*grid_plane_, row));
    }
    return input.dx < 0 ? emit_->CreateShl(bits, -input.dx) : emit_->CreateLShr(bits, input.dx);
  }

  Emitter& emit_;
  llvm::Function& function_;
  const Pipeline& pipeline_;
  const std::vector<CellCode::Part>& parts_;
  std::optional<int> grid_plane_;
  llvm::FixedVectorType* type_;
  llvm::FixedVectorType* words_type_;
  llvm::FixedVectorType* leaf_type_;  // A leaf's share of a vector.
  llvm::Value* zero_;
  GateWriter gates_;

  std::vector<llvm::AllocaInst*> cells_;  // By plane, then vector.
  llvm::AllocaInst* failed_ = nullptr;
  std::map<std::pair<int, int>, llvm::Value*> stages_;  // By stage and row.
};

}  // namespace

RowsCode compile_leaf_steps(Jit& jit, const Kernel& kernel) {
  const LeafBits bits(*kernel.program);
  return jit.compile_rows([&](llvm::IRBuilder<>& builder, llvm::Function& function) {
    Emitter emit(builder, jit, 1);
    LeafWriter(emit, function, circuit::pipeline_of(*kernel.circuit), bits.parts, bits.planes, bits.grid_plane).write();
  });
}

}  // namespace gridrule::native
