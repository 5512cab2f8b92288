#include "runtime/codegen/llvm/tables.hpp"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IntrinsicsX86.h>
#include <llvm/IR/Module.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include "runtime/codegen/llvm/lanes.hpp"

namespace gridrule::native {
namespace {

// An instruction that picks, for each lane, an entry of a table in a register.
struct Permute {
  std::string_view feature;
  llvm::Intrinsic::ID instruction;
  unsigned bits;
  unsigned lanes;
  unsigned entries;  // Where there are fewer than lanes, each group of lanes needs its own copy.
};

constexpr std::array permutes{
    Permute{"avx512vbmi", llvm::Intrinsic::x86_avx512_permvar_qi_512, 8, 64, 64},
    Permute{"avx512bw", llvm::Intrinsic::x86_avx512_pshuf_b_512, 8, 64, 16},
    Permute{"avx512bw", llvm::Intrinsic::x86_avx512_permvar_hi_512, 16, 32, 32},
    Permute{"avx512bw", llvm::Intrinsic::x86_avx512_permvar_si_512, 32, 16, 16},
    Permute{"avx512bw", llvm::Intrinsic::x86_avx512_permvar_di_512, 64, 8, 8},
    Permute{"avx2", llvm::Intrinsic::x86_avx2_pshuf_b, 8, 32, 16},
    Permute{"avx2", llvm::Intrinsic::x86_avx2_permd, 32, 8, 8},
};

// Up to this many comparisons are quicker than a gather.
constexpr std::size_t max_steps = 12;

Word entry(const ir::Table& table, Word index) { return table.entries[static_cast<std::size_t>(index)]; }

ir::Range range_of(const ir::Table& table) {
  if (table.type == ir::Type::real) return {};
  const auto [lo, hi] = std::ranges::minmax(table.entries);
  return {lo, hi};
}

// The indices in the range whose entry differs from the one before.
std::vector<Word> steps_of(const ir::Table& table, ir::Range indices) {
  std::vector<Word> steps;
  for (Word index = indices.lo + 1; index <= indices.hi && steps.size() <= max_steps; ++index) {
    if (entry(table, index) != entry(table, index - 1)) steps.push_back(index);
  }
  return steps;
}

llvm::Value* select_by_steps(Emitter& emit, const ir::Table& table, const Value& index,
                             const std::vector<Word>& steps) {
  llvm::Type* type = emit.whole_type(range_of(table), true);
  llvm::Value* position = emit.convert(index, emit.whole_type(index.range, true));
  llvm::Value* result = Emitter::constant(type, entry(table, index.range.lo));
  for (const Word step : steps) {
    llvm::Value* reached = emit->CreateICmpUGE(position, Emitter::constant(position->getType(), step));
    result = emit.select(reached, Emitter::constant(type, entry(table, step)), result);
  }
  return result;
}

llvm::Value* permute_lanes(Emitter& emit, const ir::Table& table, const Value& index, const Permute& permute) {
  llvm::Type* element = emit->getIntNTy(permute.bits);
  llvm::SmallVector<llvm::Constant*> entries;
  for (unsigned lane = 0; lane < permute.lanes; ++lane) {
    entries.push_back(Emitter::constant(element, entry(table, std::min<Word>(lane % permute.entries, index.range.hi))));
  }
  llvm::Value* source = llvm::ConstantVector::get(entries);
  llvm::Value* positions = emit.convert(index, emit.in_lanes(element));
  llvm::SmallVector<llvm::Value*> parts;
  for (unsigned first = 0; first < emit.lanes(); first += permute.lanes) {
    llvm::SmallVector<int> lanes;
    for (unsigned lane = 0; lane < permute.lanes; ++lane)
      lanes.push_back(static_cast<int>((first + lane) % emit.lanes()));
    parts.push_back(emit->CreateIntrinsic(source->getType(), permute.instruction,
                                          {source, emit->CreateShuffleVector(positions, lanes)}));
  }
  llvm::Value* all = parts.size() == 1 ? parts[0] : llvm::concatenateVectors(*emit, parts);
  return emit->CreateShuffleVector(all, llvm::createSequentialMask(0, emit.lanes(), 0));
}

// Gives null if the table is too large for registers.
llvm::Value* look_in_registers(Emitter& emit, const ir::Table& table, const Value& index) {
  const std::vector<Word> steps = steps_of(table, index.range);
  const unsigned bits = lane_bits(range_of(table));
  const auto* permute = std::ranges::find_if(permutes, [&](const Permute& candidate) {
    return candidate.bits >= bits && index.range.hi < candidate.entries && emit.target().has(candidate.feature);
  });
  if (steps.size() > 1 && permute != permutes.end()) return permute_lanes(emit, table, index, *permute);
  return steps.size() <= max_steps ? select_by_steps(emit, table, index, steps) : nullptr;
}

}  // namespace

llvm::Value* Tables::load(const ir::Table& table, const Value& index) {
  // No processor gathers less than 32 bits.
  const unsigned bits = std::max(lane_bits(range_of(table)), emit_.lanes() > 1 ? 32U : 8U);
  llvm::Type* element = emit_->getIntNTy(bits);
  llvm::GlobalVariable*& memory = in_memory_[&table];
  if (memory == nullptr) {
    std::vector<llvm::Constant*> entries;
    entries.reserve(table.entries.size());
    for (const Word word : table.entries) entries.push_back(Emitter::constant(element, word));
    llvm::ArrayType* type = llvm::ArrayType::get(element, entries.size());
    memory = new llvm::GlobalVariable(*emit_->GetInsertBlock()->getModule(), type, true,
                                      llvm::GlobalValue::PrivateLinkage, llvm::ConstantArray::get(type, entries));
  }
  llvm::Value* position = emit_.convert(index, emit_.whole_type({-(1LL << 31), index.range.hi}, index.varies()));
  return emit_.gather(element, emit_->CreateGEP(element, memory, position));
}

Value Tables::lookup(const ir::Table& table, const Value& index, ir::Range range) {
  const bool varies = index.varies();
  llvm::Value* found = varies ? look_in_registers(emit_, table, index) : nullptr;
  if (found == nullptr) found = load(table, index);
  if (table.type == ir::Type::real) return {emit_->CreateBitCast(found, emit_.real_type(varies))};
  return {emit_.convert({found, range_of(table)}, emit_.whole_type(range, varies)), range};
}

}  // namespace gridrule::native
