// A circuit as machine code for the tiles of an open plane. A vector holds a tile's rows, one to a lane.
#include <algorithm>
#include <cstddef>
#include <map>
#include <numeric>
#include <set>
#include <utility>
#include <vector>

#include "runtime/codegen/circuit/pipeline.hpp"
#include "runtime/codegen/llvm/emitter.hpp"
#include "runtime/codegen/llvm/jit.hpp"
#include "runtime/codegen/llvm/planes_gates.hpp"
#include "runtime/codegen/tile_job.hpp"
#include "runtime/state/cell_code.hpp"

namespace gridrule::native {
namespace {

using circuit::Pipeline;
// One plane of a tile, slot by slot, in as many vectors as it takes.
using Rows = std::vector<llvm::Value*>;

// Each gate of a small circuit waits for the one before, so several tiles are stepped together to fill the time.
constexpr std::size_t most_stages_interleaved = 40;

// From a bit for each row to one for each even row and the next.
constexpr std::uint32_t by_pairs(std::uint32_t rows) {
  std::uint32_t pairs = 0;
  for (int pair = 0; pair < TilePlane::half; ++pair) pairs |= (rows >> 2 * pair & 1) << pair;
  return pairs;
}

// How many rows down a tap looks, from a gate that is computed for the row `dy`.
int rows_down(const Pipeline& pipeline, Pipeline::Tap tap, int dy) {
  return pipeline.stages[tap.stage].dy - tap.age - dy;
}

// Each stage is computed once, for the middle one of the rows in which it is wanted, and then moved to the others.
std::vector<int> rows_to_compute(const Pipeline& pipeline) {
  std::vector<std::set<int>> wanted(pipeline.stages.size());
  for (const Pipeline::Output& output : pipeline.outputs)
    wanted[output.tap.stage].insert(rows_down(pipeline, output.tap, 0));
  if (pipeline.fails) wanted[pipeline.fails->stage].insert(rows_down(pipeline, *pipeline.fails, 0));
  std::vector<int> chosen(wanted.size());
  for (auto index = std::ssize(wanted) - 1; index >= 0; --index) {
    const Pipeline::Stage& stage = pipeline.stages[index];
    if (stage.input || wanted[index].empty()) continue;
    chosen[index] = *std::next(wanted[index].begin(), std::ssize(wanted[index]) / 2);
    for (const Pipeline::Tap tap : stage.operands)
      wanted[tap.stage].insert(chosen[index] + rows_down(pipeline, tap, stage.dy));
  }
  return chosen;
}

class TileWriter {
 public:
  TileWriter(Emitter& emit, llvm::Function& function, const CellCode& code, const Pipeline& pipeline)
      : emit_(emit),
        function_(function),
        code_(code),
        pipeline_(pipeline),
        lanes_(emit.target().vector_bits() / 32),
        vectors_(TilePlane::frame / lanes_),
        type_(llvm::FixedVectorType::get(emit->getInt32Ty(), lanes_)),
        words_(llvm::FixedVectorType::get(emit->getInt64Ty(), lanes_ / 2)),
        zero_(llvm::Constant::getNullValue(type_)),
        together_(pipeline.stages.size() <= most_stages_interleaved ? std::clamp(8 / (code.planes() * vectors_), 1, 4)
                                                                    : 1) {}

  void write() {
    failed_ = emit_.variable(zero_);
    for (int index = 0; index < together_ * code_.planes() * vectors_; ++index) cells_.push_back(emit_.variable(zero_));
    const auto field = [&](std::size_t offset, llvm::Type* type) {
      return emit_->CreateLoad(type, emit_.at_offset(function_.getArg(4), offset));
    };
    const auto pointer = [&](std::size_t offset) { return field(offset, emit_->getPtrTy()); };
    llvm::Value* tiles = pointer(offsetof(TileJob, tiles));
    llvm::Value* neighbours = pointer(offsetof(TileJob, neighbours));
    llvm::Value* from = pointer(offsetof(TileJob, from));
    llvm::Value* to = pointer(offsetof(TileJob, to));
    llvm::Value* earlier = pointer(offsetof(TileJob, earlier));
    llvm::Value* woken = pointer(offsetof(TileJob, woken));
    llvm::Value* beyond = pointer(offsetof(TileJob, beyond));
    llvm::Value* steps = field(offsetof(TileJob, steps), emit_->getInt64Ty());

    // The last group may take its last tile more than once.
    llvm::Value* last = emit_->CreateSub(function_.getArg(2), emit_->getInt64(1));
    const auto place_of = [&](llvm::Value* group, int member) {
      llvm::Value* first = emit_->CreateAdd(emit_->CreateMul(group, emit_->getInt64(together_)), function_.getArg(1));
      return emit_->CreateAdd(first, emit_->getInt64(member));
    };
    const auto for_each_member = [&](llvm::Value* group, const auto& work) {
      for (member_ = 0; member_ < together_; ++member_) {
        llvm::Value* place = emit_->CreateBinaryIntrinsic(llvm::Intrinsic::smin, place_of(group, member_), last);
        llvm::Value* tile = id_at(tiles, place);
        work(place, tile, emit_->CreateGEP(llvm::ArrayType::get(emit_->getInt32Ty(), 8), neighbours, tile));
      }
    };
    emit_.loop([&](llvm::Value* group) { return emit_->CreateICmpSLE(place_of(group, 0), last); },
               [&](llvm::Value* group) {
                 for_each_member(
                     group, [&](llvm::Value*, llvm::Value* tile, llvm::Value* around) { gather(from, tile, around); });
                 emit_.repeat(steps, [&](llvm::Value*) {
                   for (member_ = 0; member_ < together_; ++member_) step();
                 });
                 for_each_member(group, [&](llvm::Value* place, llvm::Value* tile, llvm::Value* around) {
                   wake(store(planes_of(to, tile), planes_of(earlier, tile)), tile, around, woken,
                        emit_->CreatePtrAdd(beyond, place));
                 });
               });
    emit_->CreateRet(emit_->CreateIsNull(emit_->CreateOrReduce(emit_.held(failed_))));
  }

 private:
  llvm::Value* id_at(llvm::Value* ids, llvm::Value* index) {
    llvm::Type* id = emit_->getInt32Ty();
    return emit_->CreateZExt(emit_->CreateLoad(id, emit_->CreateGEP(id, ids, index)), emit_->getInt64Ty());
  }
  llvm::Value* planes_of(llvm::Value* all, llvm::Value* tile) {
    return emit_->CreatePtrAdd(all, emit_->CreateMul(tile, emit_->getInt64(code_.planes() * sizeof(TilePlane))));
  }
  llvm::Value* row_address(llvm::Value* planes, int plane, int slot) {
    return emit_.at_offset(planes, plane * sizeof(TilePlane) + slot * sizeof(std::uint32_t));
  }
  llvm::Value* load(llvm::Value* planes, int plane, int slot, llvm::Type* type) {
    return emit_->CreateAlignedLoad(type, row_address(planes, plane, slot), llvm::Align(type->isVectorTy() ? 16 : 8));
  }
  [[nodiscard]] int in_half() const { return vectors_ / 2; }
  llvm::AllocaInst* held(int plane, int vector) {
    return cells_[(member_ * code_.planes() + plane) * vectors_ + vector];
  }

  // `bits` in the rows of the tile's own cells.
  llvm::Constant* in_own_rows(int vector, std::uint32_t bits) {
    std::vector<std::uint32_t> rows(lanes_);
    for (int lane = 0; lane < lanes_; ++lane)
      rows[lane] = (by_pairs(TilePlane::middle) >> (vector * lanes_ + lane) % TilePlane::half & 1) * bits;
    return llvm::ConstantDataVector::get(emit_->getContext(), rows);
  }

  // A tile's rows, with the rims above and below from the tiles there.
  llvm::Value* column_of_three(const std::array<llvm::Value*, 3>& tiles, int plane, int vector) {
    static_assert(TilePlane::rim == 4, "two rows of a rim lie together, as one word");
    llvm::Value* rows = load(tiles[1], plane, vector * lanes_, words_);
    const int parity = vector / in_half();
    const auto insert = [&](llvm::Value* tile, int row, int word) {
      llvm::Value* rim = load(tile, plane, TilePlane::slot_of(row + parity), emit_->getInt64Ty());
      std::vector<llvm::Constant*> there(lanes_ / 2, emit_->getFalse());
      there[word] = emit_->getTrue();
      rows = emit_->CreateSelect(llvm::ConstantVector::get(there), emit_->CreateVectorSplat(lanes_ / 2, rim), rows);
    };
    if (vector % in_half() == 0) insert(tiles[0], TilePlane::side, 0);
    if ((vector + 1) % in_half() == 0) insert(tiles[2], TilePlane::rim, lanes_ / 2 - 1);
    return emit_->CreateBitCast(rows, type_);
  }

  void gather(llvm::Value* from, llvm::Value* tile, llvm::Value* neighbours) {
    std::array<std::array<llvm::Value*, 3>, 3> around{};
    around[1][1] = planes_of(from, tile);
    for (std::size_t way = 0; way < tile_directions.size(); ++way) {
      const auto [dx, dy] = tile_directions.at(way);
      around.at(dx + 1).at(dy + 1) = planes_of(from, id_at(neighbours, emit_->getInt64(way)));
    }
    for (int plane = 0; plane < code_.planes(); ++plane) {
      for (int vector = 0; vector < vectors_; ++vector) {
        llvm::Value* west = emit_->CreateLShr(column_of_three(around[0], plane, vector), TilePlane::side);
        llvm::Value* east = emit_->CreateShl(column_of_three(around[2], plane, vector), TilePlane::side);
        llvm::Value* own = column_of_three(around[1], plane, vector);
        emit_->CreateStore(emit_->CreateOr(emit_->CreateOr(west, east), own), held(plane, vector));
      }
    }
  }

  // Between a plane as it is stored and as the circuit means it.
  llvm::Value* respelled(llvm::Value* bits, const CellCode::Part& part, int plane) {
    return (part.rest >> plane & 1) != 0 ? emit_->CreateNot(bits) : bits;
  }

  Rows read(circuit::Input input) {
    const CellCode::Part& part = code_.part_of(input.column);
    Rows rows;
    for (int vector = 0; vector < vectors_; ++vector) {
      llvm::Value* bits = respelled(emit_.held(held(part.first_plane + input.plane, vector)), part, input.plane);
      rows.push_back(input.dx >= 0 ? emit_->CreateLShr(bits, input.dx) : emit_->CreateShl(bits, -input.dx));
    }
    return rows;
  }

  // The rows come round again, which spoils only those that the rim allows for.
  Rows moved_up(const Rows& rows, int by) {
    Rows moved;
    std::vector<int> lanes(lanes_);
    for (int vector = 0; vector < vectors_; ++vector) {
      const int row = vector % in_half() * lanes_ * 2 + vector / in_half();
      const int slot = TilePlane::slot_of((row + by) & (TilePlane::frame - 1));
      const int first = slot / lanes_;
      std::iota(lanes.begin(), lanes.end(), slot % lanes_);
      moved.push_back(
          emit_->CreateShuffleVector(rows[first], rows[first - first % in_half() + (first + 1) % in_half()], lanes));
    }
    return moved;
  }

  void step() {
    const std::vector<int> computed_for = rows_to_compute(pipeline_);
    GateWriter gates(*emit_, emit_.target(), words_);
    std::vector<Rows> results;
    const auto tapped = [&](Pipeline::Tap tap, int dy) {
      return moved_up(results[tap.stage], rows_down(pipeline_, tap, dy) - computed_for[tap.stage]);
    };
    for (const Pipeline::Stage& stage : pipeline_.stages) {
      std::array<Rows, 3> in;
      in.fill(Rows(vectors_, zero_));
      for (std::size_t i = 0; i < stage.operands.size(); ++i)
        in.at(i) = tapped(stage.operands[i], stage.dy - computed_for[results.size()]);
      Rows rows = stage.input ? read(*stage.input) : Rows();
      while (std::ssize(rows) < vectors_) {
        const auto operand = [&](int i) { return emit_->CreateBitCast(in.at(i)[rows.size()], words_); };
        rows.push_back(emit_->CreateBitCast(gates.gate(stage.table, {operand(0), operand(1), operand(2)}), type_));
      }
      results.push_back(std::move(rows));
    }
    for (const Pipeline::Output& output : pipeline_.outputs) {
      const CellCode::Part& part = code_.part_of(output.column);
      const Rows rows = tapped(output.tap, 0);
      for (int vector = 0; vector < vectors_; ++vector)
        emit_->CreateStore(respelled(rows[vector], part, output.plane), held(part.first_plane + output.plane, vector));
    }
    if (!pipeline_.fails) return;
    const Rows failing = tapped(*pipeline_.fails, 0);
    for (int vector = 0; vector < vectors_; ++vector) {
      llvm::Value* own = emit_->CreateAnd(failing[vector], in_own_rows(vector, TilePlane::middle));
      emit_->CreateStore(emit_->CreateOr(emit_.held(failed_), own), failed_);
    }
  }

  // Gives the cells that differ from before, with each even row and the next taken together.
  Rows store(llvm::Value* to, llvm::Value* earlier) {
    Rows differing(in_half(), zero_);
    for (int plane = 0; plane < code_.planes(); ++plane) {
      for (int vector = 0; vector < vectors_; ++vector) {
        llvm::Value* own = emit_->CreateAnd(emit_.held(held(plane, vector)), in_own_rows(vector, TilePlane::middle));
        llvm::Value* before = load(earlier, plane, vector * lanes_, type_);
        differing[vector % in_half()] = emit_->CreateOr(differing[vector % in_half()], emit_->CreateXor(own, before));
        emit_->CreateAlignedStore(own, row_address(to, plane, vector * lanes_), llvm::Align(16));
      }
    }
    return differing;
  }

  // A bit for each pair of rows that has one of these columns set.
  llvm::Value* rows_with(const Rows& cells, std::uint32_t columns) {
    llvm::Value* all = emit_->getInt32(0);
    for (int vector = 0; vector < in_half(); ++vector) {
      llvm::Value* flags = emit_->CreateIsNotNull(emit_->CreateAnd(cells[vector], columns));
      llvm::Value* bits = emit_->CreateZExt(emit_->CreateBitCast(flags, emit_->getIntNTy(lanes_)), all->getType());
      all = emit_->CreateOr(all, emit_->CreateShl(bits, vector * lanes_));
    }
    return all;
  }

  // Without jumps, which could not be foreseen: in place of a neighbour that sees nothing, the tile itself is woken.
  void wake(const Rows& differing, llvm::Value* tile, llvm::Value* neighbours, llvm::Value* woken,
            llvm::Value* beyond) {
    const std::array rows{rows_with(differing, seen_toward(-1)), rows_with(differing, seen_toward(0)),
                          rows_with(differing, seen_toward(1))};
    const auto sees = [&](std::size_t way) {
      const auto [dx, dy] = tile_directions.at(way);
      return emit_->CreateIsNotNull(emit_->CreateAnd(rows.at(dx + 1), by_pairs(seen_toward(dy))));
    };
    llvm::Value* changed = emit_->CreateIsNotNull(rows[1]);
    llvm::Value* itself = emit_.select(changed, tile, emit_->getInt64(0));
    llvm::Value* lowest = tile;
    emit_->CreateStore(emit_->getInt8(1), emit_->CreatePtrAdd(woken, itself));
    for (std::size_t way = 0; way < tile_directions.size(); ++way) {
      llvm::Value* other = emit_.select(sees(way), id_at(neighbours, emit_->getInt64(way)), itself);
      emit_->CreateStore(emit_->getInt8(1), emit_->CreatePtrAdd(woken, other));
      lowest = emit_->CreateBinaryIntrinsic(llvm::Intrinsic::umin, lowest, other);
    }
    emit_.rarely(emit_->CreateICmpULT(lowest, emit_->CreateZExt(changed, lowest->getType())), [&] {
      llvm::Value* ways = emit_->getInt8(0);
      for (std::size_t way = 0; way < tile_directions.size(); ++way)
        ways = emit_->CreateOr(ways, emit_->CreateShl(emit_->CreateZExt(sees(way), ways->getType()), way));
      emit_->CreateStore(ways, beyond);
    });
  }

  Emitter& emit_;
  llvm::Function& function_;
  const CellCode& code_;
  const Pipeline& pipeline_;
  int lanes_;
  int vectors_;
  llvm::FixedVectorType* type_;
  llvm::FixedVectorType* words_;
  llvm::Value* zero_;
  int together_;
  int member_ = 0;  // Of the group, the tile whose code is being written.
  std::vector<llvm::AllocaInst*> cells_;
  llvm::AllocaInst* failed_ = nullptr;
};

}  // namespace

RowsCode compile_tile_rows(Jit& jit, const Kernel& kernel) {
  const Pipeline& pipeline = circuit::pipeline_of(*kernel.circuit);
  const CellCode code(*kernel.program, 0);
  return jit.compile_rows([&](llvm::IRBuilder<>& builder, llvm::Function& function) {
    Emitter emit(builder, jit, 1);
    TileWriter(emit, function, code, pipeline).write();
  });
}

}  // namespace gridrule::native
