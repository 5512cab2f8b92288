#include "runtime/codegen/llvm/columns.hpp"

#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/PatternMatch.h>

#include <array>
#include <cstddef>
#include <string>

#include "runtime/codegen/llvm/lanes.hpp"
#include "runtime/codegen/llvm/pure.hpp"

namespace gridrule::native {
namespace {

using ir::Op;

// Memory falls into parts that do not overlap: each column, each next column, and the table of their addresses.
constexpr int addresses_part = -1;
constexpr int part_of(ir::ColumnId column, bool next) { return 2 * column + (next ? 1 : 0); }

// Splits off a constant term, so that neighbours share one address and differ by displacements.
std::pair<llvm::Value*, Word> split_constant(llvm::Value* sum) {
  namespace pattern = llvm::PatternMatch;
  llvm::Value* rest = nullptr;
  llvm::ConstantInt* term = nullptr;
  if (!pattern::match(sum, pattern::m_Add(pattern::m_Value(rest), pattern::m_ConstantInt(term)))) return {sum, 0};
  return term->getValue().isSignedIntN(32) ? std::pair(rest, term->getSExtValue()) : std::pair(sum, Word{0});
}

}  // namespace

Columns::Columns(Emitter& emit, const ir::Program& program, const Layout& layout, llvm::Value* frame, CodeKind kind)
    : emit_(emit), program_(program), layout_(layout), frame_(frame), kind_(kind) {
  const auto axis = [&](Word size, bool wraps) {
    const Word margin = wraps && kind == CodeKind::turn ? 0 : layout.margin;
    return Axis{size, wraps, {-margin, size - 1 + margin}};
  };
  across_ = axis(layout.grid.width, layout.grid.wrap_x);
  down_ = axis(layout.grid.height, layout.grid.wrap_y);
}

llvm::Type* Columns::element_type(ir::ColumnId column) const {
  if (program_.columns[column].type == ir::Type::real) return emit_->getDoubleTy();
  switch (layout_.encodings[column]) {
    case Encoding::u8: return emit_->getInt8Ty();
    case Encoding::i32: return emit_->getInt32Ty();
    default: return emit_->getInt64Ty();
  }
}

template <class Access>
Access* Columns::tagged(Access* access, int part) {
  llvm::MDNode*& tag = alias_tags_[part];
  if (tag == nullptr) {
    llvm::MDBuilder metadata(emit_->getContext());
    llvm::MDNode* type = metadata.createTBAAScalarTypeNode(std::to_string(part), metadata.createTBAARoot("world"));
    tag = metadata.createTBAAStructTagNode(type, type, 0);
  }
  access->setMetadata(llvm::LLVMContext::MD_tbaa, tag);
  return access;
}

llvm::Value* Columns::base(ir::ColumnId column, bool next) {
  const bool may_move = program_.columns[column].place == ir::Column::Place::crowd;
  const auto fetch = [&]() -> llvm::Value* {
    llvm::Type* pointer = emit_->getPtrTy();
    llvm::Value* table = emit_.load_fixed(
        pointer, emit_.at_offset(frame_, next ? offsetof(Frame, next_columns) : offsetof(Frame, columns)));
    llvm::Value* entry = emit_.at_offset(table, column * sizeof(void*));
    return may_move ? tagged(emit_->CreateLoad(pointer, entry), addresses_part) : emit_.load_fixed(pointer, entry);
  };
  // A turn takes one of many paths, and fetches only what that one needs.
  if (kind_ == CodeKind::turn || may_move) return fetch();
  llvm::Value*& known = bases_[{column, next}];
  if (known == nullptr) known = emit_.at_entry(fetch);
  return known;
}

llvm::Value* Columns::element(ir::ColumnId column, bool next, Place place) {
  llvm::Value* pointer = base(column, next);
  if (place.empty()) return pointer;
  llvm::Type* type = element_type(column);
  const bool on_grid = place.size() == 2;
  if (place.front().varies() || place.back().varies()) {
    const Word last = on_grid ? (down_.size + layout_.margin) * layout_.stride : ir::slot_range.hi;
    llvm::Type* index_type = emit_.whole_type({-ir::slot_range.hi, last}, true);
    llvm::Value* index = emit_.convert(place[0], index_type);
    if (on_grid)
      index = emit_->CreateAdd(
          index, emit_->CreateMul(emit_.convert(place[1], index_type), Emitter::constant(index_type, layout_.stride)));
    return emit_->CreateGEP(type, pointer, index);
  }
  if (!on_grid) return emit_->CreateGEP(type, pointer, emit_.word(place[0]));
  const auto [x, dx] = split_constant(emit_.word(place[0]));
  const auto [y, dy] = split_constant(emit_.word(place[1]));
  pointer = emit_->CreateGEP(type, pointer, emit_->CreateAdd(x, emit_->CreateMul(y, emit_->getInt64(layout_.stride))));
  return emit_->CreateConstGEP1_64(type, pointer, dx + dy * layout_.stride);
}

llvm::Value* Columns::plane_word(ir::ColumnId column, bool next, Place place, int plane) {
  llvm::Value* row = emit_->CreateMul(emit_.word(place[1]), emit_->getInt64(layout_.plane_stride));
  llvm::Value* index = emit_->CreateAdd(emit_->CreateAShr(emit_.word(place[0]), 6), row);
  llvm::Value* first = emit_->CreateGEP(emit_->getInt64Ty(), base(column, next), index);
  return emit_->CreateConstGEP1_64(emit_->getInt64Ty(), first, plane * layout_.plane_size);
}

// Gives a readable coordinate that holds the same as this one.
Value Columns::bring_within(const Axis& axis, const Value& coordinate) {
  const ir::Range range = coordinate.range;
  if (range.within(axis.readable)) return coordinate;
  const auto apply = [&](Op op, const Value& value, Word operand, ir::Range result) {
    return emit_pure(emit_, op, std::array{value, emit_.whole(operand)}, result);
  };
  if (!axis.wraps) {
    const auto [lo, hi] = axis.readable;
    const Value raised = range.lo < lo ? apply(Op::max, coordinate, lo, {lo, std::max(range.hi, lo)}) : coordinate;
    return range.hi > hi ? apply(Op::min, raised, hi, axis.readable) : raised;
  }
  const ir::Range on_grid{0, axis.size - 1};
  const auto wrap = [&] { return apply(Op::mod, coordinate, axis.size, on_grid); };
  if (coordinate.varies() || within_one_period(range, axis.size)) return wrap();
  llvm::Value* position = emit_.word(coordinate);
  llvm::Value* inside = emit_->CreateICmpULT(position, emit_->getInt64(axis.size));
  return {emit_.usually(inside, [&] { return position; }, [&] { return emit_.word(wrap()); }), on_grid};
}

llvm::Value* Columns::read(ir::ColumnId column, Place place) {
  llvm::Value* pointer = element(column, false, place);
  llvm::Type* type = element_type(column);
  // No instruction gathers bytes. A grid's storage has room for reading three more.
  const bool widen =
      pointer->getType()->isVectorTy() && type->isIntegerTy(8) && place.size() == 2 && emit_.target().has("avx512f");
  llvm::Value* found = tagged(emit_.gather(widen ? emit_->getInt32Ty() : type, pointer), part_of(column, false));
  return widen ? emit_->CreateTrunc(found, emit_.in_lanes(type)) : found;
}

llvm::Value* Columns::is_within(const Axis& axis, const Value& coordinate) {
  llvm::Type* type = emit_.whole_type(
      {std::min<Word>(coordinate.range.lo, -1), std::max(coordinate.range.hi, axis.size)}, coordinate.varies());
  return emit_->CreateICmpULT(emit_.convert(coordinate, type), Emitter::constant(type, axis.size));
}

llvm::Value* Columns::read_near(const Value& x, llvm::function_ref<llvm::Value*(const Value&)> together) {
  llvm::Value* here = together(x);
  if (!across_.wraps || x.range.within(across_.readable)) return here;
  llvm::Value* first = emit_.word(x.first_lane());
  const auto across_the_edge = [&] {
    llvm::Value* period =
        emit_.select(emit_->CreateIsNeg(first), emit_->getInt64(across_.size), emit_->getInt64(-across_.size));
    return emit_.select(is_within(across_, x), here, together({emit_->CreateAdd(first, period), {}, true}));
  };
  return emit_.usually(
      emit_->CreateICmpULE(first, emit_->getInt64(across_.size - emit_.lanes())), [&] { return here; },
      across_the_edge);
}

llvm::Value* Columns::read_grid(ir::ColumnId column, const Value& x, const Value& y) {
  const Value row = bring_within(down_, y);
  const auto scattered = [&] { return read(column, std::array{bring_within(across_, x), row}); };
  if (!x.consecutive || y.varies()) return scattered();

  const auto together = [&](const Value& from) -> llvm::Value* {
    llvm::Type* type = element_type(column);
    llvm::Value* first = element(column, false, std::array{from.first_lane(), row});
    return tagged(emit_->CreateAlignedLoad(emit_.in_lanes(type), first, Emitter::alignment(type)),
                  part_of(column, false));
  };
  if (x.range.within(across_.readable) || (across_.wraps && is_near(layout_.grid, x.range)))
    return read_near(x, together);
  const auto [lo, hi] = across_.readable;
  llvm::Value* from_left = emit_->CreateSub(emit_.word(x.first_lane()), emit_->getInt64(lo));
  return emit_.usually(
      emit_->CreateICmpULE(from_left, emit_->getInt64(hi - lo + 1 - emit_.lanes())), [&] { return together(x); },
      scattered);
}

// What the planes spell at a readable place: for one cell, or for consecutive ones.
llvm::Value* Columns::read_bits(ir::ColumnId column, Place place, llvm::Type* type) {
  const ir::Column& source = program_.columns[column];
  const std::array first{place[0].first_lane(), place[1]};
  llvm::Value* shift = emit_->CreateAnd(emit_.word(first[0]), 63);
  const auto load = [&](llvm::Value* word) {
    return tagged(emit_->CreateLoad(emit_->getInt64Ty(), word), part_of(column, false));
  };
  llvm::Value* number = Emitter::constant(type, source.range.lo);
  for (int plane = 0; plane < plane_count(source); ++plane) {
    llvm::Value* word = plane_word(column, false, first, plane);
    if (!type->isVectorTy()) {
      number =
          emit_->CreateAdd(emit_->CreateShl(emit_->CreateAnd(emit_->CreateLShr(load(word), shift), 1), plane), number);
      continue;
    }
    llvm::Value* bits = emit_->CreateIntrinsic(llvm::Intrinsic::fshr, {emit_->getInt64Ty()},
                                               {load(emit_.at_offset(word, 8)), load(word), shift});
    llvm::Value* set =
        emit_->CreateBitCast(emit_->CreateTrunc(bits, emit_->getIntNTy(emit_.lanes())), emit_.flag_type(true));
    number = emit_.select(set, emit_->CreateAdd(number, llvm::ConstantInt::get(type, 1U << plane)), number);
  }
  return number;
}

llvm::Value* Columns::read_planes(ir::ColumnId column, const Value& x, const Value& y, ir::Range range) {
  const ir::Column& source = program_.columns[column];
  llvm::Type* type = emit_.whole_type(range, x.consecutive);
  const Value row = bring_within(down_, y);
  const auto bits_from = [&](const Value& first) { return read_bits(column, std::array{first, row}, type); };
  llvm::Value* number = x.consecutive ? read_near(x, bits_from) : bits_from(bring_within(across_, x));
  for (const auto& [axis, coordinate] : {std::pair(across_, x), std::pair(down_, y)}) {
    if (axis.wraps || source.beyond == source.range.lo || coordinate.range.within({0, axis.size - 1})) continue;
    number = emit_.select(is_within(axis, coordinate), number, Emitter::constant(type, source.beyond));
  }
  return number;
}

Value Columns::load(ir::ColumnId column, Place place, ir::Range range) {
  if (place.size() != 2) return {read(column, place), range};
  const bool in_planes = layout_.encodings[column] == Encoding::planes;
  return {in_planes ? read_planes(column, place[0], place[1], range) : read_grid(column, place[0], place[1]), range};
}

void Columns::write_planes(ir::ColumnId column, bool next, Place place, const Value& value) {
  const ir::Column& target = program_.columns[column];
  llvm::Value* shift = emit_->CreateAnd(emit_.word(place[0]), 63);
  llvm::Value* others = emit_->CreateNot(emit_->CreateShl(emit_->getInt64(1), shift));
  llvm::Value* bits = emit_->CreateSub(emit_.word(value), emit_->getInt64(target.range.lo));
  for (int plane = 0; plane < plane_count(target); ++plane) {
    llvm::Value* pointer = plane_word(column, next, place, plane);
    llvm::Value* word = tagged(emit_->CreateLoad(emit_->getInt64Ty(), pointer), part_of(column, next));
    llvm::Value* bit = emit_->CreateShl(emit_->CreateAnd(emit_->CreateLShr(bits, plane), 1), shift);
    tagged(emit_->CreateStore(emit_->CreateOr(emit_->CreateAnd(word, others), bit), pointer), part_of(column, next));
  }
}

// The cells may lie in two words.
void Columns::write_planes_in_lanes(ir::ColumnId column, bool next, Place place, const Value& value) {
  const ir::Column& target = program_.columns[column];
  const std::array first{place[0].first_lane(), place[1]};
  llvm::Type* pair = emit_->getInt128Ty();
  llvm::Value* shift = emit_->CreateZExt(emit_->CreateAnd(emit_.word(first[0]), 63), pair);
  const auto in_place = [&](llvm::Value* flags) {
    return emit_->CreateShl(emit_->CreateZExt(emit_->CreateBitCast(flags, emit_->getIntNTy(emit_.lanes())), pair),
                            shift);
  };
  llvm::Type* type = emit_.whole_type(target.range, true);
  llvm::Value* code = emit_->CreateSub(emit_.convert(value, type), Emitter::constant(type, target.range.lo));
  llvm::Value* others = emit_->CreateNot(in_place(llvm::Constant::getAllOnesValue(emit_.flag_type(true))));
  for (int plane = 0; plane < plane_count(target); ++plane) {
    llvm::Value* pointer = plane_word(column, next, first, plane);
    llvm::Value* words = tagged(emit_->CreateAlignedLoad(pair, pointer, llvm::Align(8)), part_of(column, next));
    llvm::Value* bits = in_place(emit_->CreateIsNotNull(emit_->CreateAnd(code, std::uint64_t{1} << plane)));
    tagged(emit_->CreateAlignedStore(emit_->CreateOr(emit_->CreateAnd(words, others), bits), pointer, llvm::Align(8)),
           part_of(column, next));
  }
}

Value Columns::count(const CellCount& cells, const Value& x, const Value& y, const Value& value, ir::Range range) {
  const auto shifted = [&](const Value& coordinate, Word by) {
    return Value{emit_->CreateAdd(emit_.word(coordinate), emit_->getInt64(by)),
                 {coordinate.range.lo + by, coordinate.range.hi + by}};
  };
  ir::Range reach{0, 0};
  for (const auto& [dy, row] : cells.rows) {
    for (const Word dx : row) reach = {std::min(reach.lo, dx), std::max(reach.hi, dx)};
  }
  const unsigned width = reach.hi - reach.lo < 8 ? 8 : 16;
  llvm::Type* bytes = llvm::FixedVectorType::get(emit_->getInt8Ty(), width);
  llvm::Value* sought = emit_.convert(value, emit_->getInt8Ty());
  const auto by_rows = [&] {
    llvm::Value* sums = llvm::Constant::getNullValue(bytes);
    for (const auto& [dy, row] : cells.rows) {
      std::vector<std::uint8_t> weights(width);
      for (const Word dx : row) ++weights[dx - reach.lo];
      llvm::Value* first =
          element(cells.column, false, std::array{shifted(x, reach.lo), bring_within(down_, shifted(y, dy))});
      llvm::Value* held = tagged(emit_->CreateAlignedLoad(bytes, first, llvm::Align(1)), part_of(cells.column, false));
      llvm::Value* same = emit_->CreateSExt(emit_->CreateICmpEQ(held, emit_->CreateVectorSplat(width, sought)), bytes);
      sums =
          emit_->CreateAdd(sums, emit_->CreateAnd(same, llvm::ConstantDataVector::get(emit_->getContext(), weights)));
    }
    return emit_->CreateZExt(emit_->CreateAddReduce(sums), emit_->getInt64Ty());
  };
  const auto by_cells = [&] {
    llvm::Value* sum = emit_->getInt64(0);
    for (const auto& [dy, row] : cells.rows) {
      for (const Word dx : row) {
        llvm::Value* same = emit_->CreateICmpEQ(read_grid(cells.column, shifted(x, dx), shifted(y, dy)), sought);
        sum = emit_->CreateAdd(sum, emit_->CreateZExt(same, sum->getType()));
      }
    }
    return sum;
  };
  const ir::Range safe{across_.readable.lo - reach.lo, across_.readable.hi - reach.hi};
  if (x.range.within(safe)) return {by_rows(), range};
  llvm::Value* from_left = emit_->CreateSub(emit_.word(x), emit_->getInt64(safe.lo));
  llvm::Value* inside = emit_->CreateICmpULT(from_left, emit_->getInt64(std::max<Word>(safe.hi - safe.lo + 1, 0)));
  return {emit_.usually(inside, by_rows, by_cells), range};
}

void Columns::write(ir::ColumnId column, bool next, Place place, const Value& value) {
  if (layout_.encodings[column] == Encoding::planes) {
    return place[0].consecutive ? write_planes_in_lanes(column, next, place, value)
                                : write_planes(column, next, place, value);
  }
  llvm::Type* type = element_type(column);
  const bool together = !place.empty() && place[0].consecutive;
  llvm::Value* pointer =
      together ? element(column, next, std::array{place[0].first_lane(), place[1]}) : element(column, next, place);
  llvm::Value* stored = emit_.convert(value, emit_.in_lanes(type, together));
  tagged(emit_->CreateAlignedStore(stored, pointer, Emitter::alignment(type)), part_of(column, next));
}

}  // namespace gridrule::native
