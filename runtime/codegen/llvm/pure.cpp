#include "runtime/codegen/llvm/pure.hpp"

#include <llvm/IR/IntrinsicsX86.h>

#include <algorithm>
#include <stdexcept>

#include "runtime/codegen/llvm/draws.hpp"
#include "runtime/codegen/llvm/lanes.hpp"
#include "runtime/codegen/llvm/maths.hpp"

namespace gridrule::native {
namespace {

using ir::Op;
using ir::Range;
namespace intrinsic = llvm::Intrinsic;

constexpr Range any_word;
constexpr Range signed_32{-(1LL << 31), (1LL << 31) - 1};
constexpr Range unsigned_32{0, (1LL << 32) - 1};

class Pure {
 public:
  Pure(Emitter& emit, std::span<const Value> operands, Range range)
      : emit_(emit), operands_(operands), range_(range), varies_(std::ranges::any_of(operands, &Value::varies)) {}

  Value translate(Op op) {
    const Value result{compute(op), range_};
    if (result.is_real()) return {result.code};
    if (result.code->getType()->isIntOrIntVectorTy(1)) return result;
    return {emit_.convert(result, type_for(range_)), range_};
  }

 private:
  // In any type that holds the result's range.
  llvm::Value* compute(Op op) {
    switch (op) {
      case Op::add: return wrapping(llvm::Instruction::Add);
      case Op::sub: return wrapping(llvm::Instruction::Sub);
      case Op::mul: return wrapping(llvm::Instruction::Mul);
      case Op::div: return quotient();
      case Op::mod: return remainder();
      case Op::min: return extreme(common_range().lo < 0 ? intrinsic::smin : intrinsic::umin);
      case Op::max: return extreme(common_range().lo < 0 ? intrinsic::smax : intrinsic::umax);
      case Op::bit_and: return bitwise(llvm::Instruction::And);
      case Op::bit_or: return bitwise(llvm::Instruction::Or);
      case Op::bit_xor: return bitwise(llvm::Instruction::Xor);
      case Op::shift_right: return shift_right();
      case Op::equal: return compare(llvm::CmpInst::ICMP_EQ);
      case Op::less: return less();
      case Op::popcount: return popcount(whole(0, bits_type()));
      case Op::nth_bit: return nth_bit();
      case Op::scramble: return scramble(emit_, whole(0, type_for(any_word)));
      case Op::below: return below();
      case Op::real_add: return emit_->CreateFAdd(real(0), real(1));
      case Op::real_sub: return emit_->CreateFSub(real(0), real(1));
      case Op::real_mul: return emit_->CreateFMul(real(0), real(1));
      case Op::real_div: return emit_->CreateFDiv(real(0), real(1));
      case Op::real_mod: return real_remainder();
      case Op::negate: return emit_->CreateFNeg(real(0));
      case Op::abs: return emit_->CreateUnaryIntrinsic(intrinsic::fabs, real(0));
      case Op::floor: return emit_->CreateUnaryIntrinsic(intrinsic::floor, real(0));
      case Op::round: return emit_->CreateUnaryIntrinsic(intrinsic::round, real(0));
      case Op::sqrt: return emit_->CreateUnaryIntrinsic(intrinsic::sqrt, real(0));
      case Op::pow:
      case Op::exp:
      case Op::log:
      case Op::sin:
      case Op::cos:
      case Op::atan2: return call(op);
      case Op::real_equal: return emit_->CreateFCmpOEQ(real(0), real(1));
      case Op::real_less: return emit_->CreateFCmpOLT(real(0), real(1));
      case Op::real_at_most: return emit_->CreateFCmpOLE(real(0), real(1));
      case Op::to_real: return to_real();
      case Op::to_whole: return to_whole();
      case Op::select: return select();
      default: throw std::logic_error("not a pure instruction");
    }
  }

  [[nodiscard]] llvm::Type* type_for(Range range) const { return emit_.whole_type(range, varies_); }
  [[nodiscard]] Range common_range() const { return hull(operands_[0].range, operands_[1].range); }
  // A negative number has bits all the way up.
  [[nodiscard]] llvm::Type* bits_type() const {
    return type_for(operands_[0].is_signed() ? any_word : operands_[0].range);
  }
  llvm::Value* whole(std::size_t operand, llvm::Type* type) { return emit_.convert(operands_[operand], type); }
  llvm::Value* real(std::size_t operand) { return emit_.convert(operands_[operand], emit_.real_type(varies_)); }
  llvm::Value* popcount(llvm::Value* bits) { return emit_->CreateUnaryIntrinsic(intrinsic::ctpop, bits); }

  // Flags stay one bit wide, unless they are all wider already.
  [[nodiscard]] llvm::Type* logic_type(std::span<const Value> inputs) const {
    const auto is_flag = [](const Value& input) { return input.range.within(ir::flag_range); };
    const auto is_bit = [](const Value& input) { return input.code->getType()->isIntOrIntVectorTy(1); };
    const bool narrow = std::ranges::all_of(inputs, is_flag) && std::ranges::any_of(inputs, is_bit);
    return narrow ? emit_.flag_type(varies_) : type_for(range_);
  }

  llvm::Value* binary(llvm::Instruction::BinaryOps op, llvm::Type* type) {
    llvm::Value* left = whole(0, type);
    return emit_->CreateBinOp(op, left, whole(1, type));
  }

  // The low bits of the result depend on those of the operands alone.
  llvm::Value* wrapping(llvm::Instruction::BinaryOps op) { return binary(op, type_for(range_)); }
  llvm::Value* bitwise(llvm::Instruction::BinaryOps op) { return binary(op, logic_type(operands_)); }

  llvm::Value* extreme(intrinsic::ID which) {
    llvm::Type* type = type_for(common_range());
    return emit_->CreateBinaryIntrinsic(which, whole(0, type), whole(1, type));
  }

  llvm::Value* compare(llvm::CmpInst::Predicate predicate) {
    llvm::Type* type = type_for(common_range());
    return emit_->CreateICmp(predicate, whole(0, type), whole(1, type));
  }

  llvm::Value* select() {
    llvm::Type* type = operands_[1].is_real() ? emit_.real_type(varies_) : logic_type(operands_.subspan(1));
    llvm::Value* flag = emit_.flag(operands_[0], varies_);
    return emit_.select(flag, emit_.convert(operands_[1], type), emit_.convert(operands_[2], type));
  }

  llvm::Value* shift_right() {
    llvm::Type* type = bits_type();
    return binary(llvm::Instruction::LShr,
                  operands_[1].range.hi < type->getScalarSizeInBits() ? type : type_for(any_word));
  }

  llvm::Value* unsigned_quotient(llvm::Value* dividend, llvm::Value* divisor) {
    llvm::Type* type = dividend->getType();
    if (llvm::isa<llvm::Constant>(divisor) || lane_bits(common_range()) == 64)
      return emit_->CreateUDiv(dividend, divisor);
    if (!varies_) {
      llvm::Type* half = emit_->getInt32Ty();
      return emit_->CreateZExt(emit_->CreateUDiv(emit_->CreateTrunc(dividend, half), emit_->CreateTrunc(divisor, half)),
                               type);
    }
    // Vectors divide only reals, which are exact enough for 32 bits.
    llvm::Type* reals = emit_.real_type(true);
    return emit_->CreateFPToUI(
        emit_->CreateFDiv(emit_->CreateUIToFP(dividend, reals), emit_->CreateUIToFP(divisor, reals)), type);
  }

  llvm::Value* floored_quotient(llvm::Value* dividend, llvm::Value* divisor) {
    if (!operands_[0].is_signed()) return unsigned_quotient(dividend, divisor);
    // Below zero, floor(a / b) is ~(~a / b).
    llvm::Value* sign = emit_->CreateAShr(dividend, dividend->getType()->getScalarSizeInBits() - 1);
    return emit_->CreateXor(unsigned_quotient(emit_->CreateXor(dividend, sign), divisor), sign);
  }

  llvm::Value* quotient() {
    llvm::Type* type = type_for(common_range());
    return floored_quotient(whole(0, type), whole(1, type));
  }

  llvm::Value* remainder() {
    const Range from = operands_[0].range;
    const Range by = operands_[1].range;
    if (by.lo == by.hi && std::has_single_bit(static_cast<std::uint64_t>(by.lo))) {
      llvm::Type* type = type_for({0, by.lo - 1});
      return emit_->CreateAnd(whole(0, type), Emitter::constant(type, by.lo - 1));
    }
    llvm::Type* type = type_for(common_range());
    llvm::Value* rest = whole(0, type);
    llvm::Value* divisor = whole(1, type);
    if (!within_one_period(from, by.lo))
      return emit_->CreateSub(rest, emit_->CreateMul(floored_quotient(rest, divisor), divisor));
    if (from.lo < 0) rest = emit_.select(emit_->CreateIsNeg(rest), emit_->CreateAdd(rest, divisor), rest);
    if (from.hi >= by.lo)
      rest = emit_.select(emit_->CreateICmpULT(rest, divisor), rest, emit_->CreateSub(rest, divisor));
    return rest;
  }

  llvm::Value* nth_bit() {
    llvm::Type* type = bits_type();
    llvm::Value* mask = whole(0, type);
    llvm::Value* n = whole(1, type);
    if (!varies_ && emit_.target().has("bmi2") && emit_.target().has("64bit")) {
      llvm::Value* bit =
          emit_->CreateIntrinsic(type, intrinsic::x86_bmi_pdep_64, {emit_->CreateShl(emit_->getInt64(1), n), mask});
      return emit_->CreateBinaryIntrinsic(intrinsic::cttz, bit, emit_->getFalse());
    }
    llvm::Value* exists = emit_->CreateICmpULT(n, popcount(mask));
    llvm::Value* position = Emitter::constant(type, 0);
    const unsigned bits = operands_[0].is_signed() ? 64 : lane_bits(operands_[0].range);
    for (unsigned half = bits / 2; half > 0; half /= 2) {
      llvm::Value* in_lower = popcount(emit_->CreateAnd(mask, (std::uint64_t{1} << half) - 1));
      llvm::Value* upper = emit_->CreateICmpUGE(n, in_lower);
      n = emit_.select(upper, emit_->CreateSub(n, in_lower), n);
      mask = emit_.select(upper, emit_->CreateLShr(mask, half), mask);
      position = emit_.select(upper, emit_->CreateOr(position, half), position);
    }
    return emit_.select(exists, position, Emitter::constant(type, 64));
  }

  llvm::Value* less() {
    const bool is_chance = operands_[0].code->getType()->isVectorTy() && !operands_[1].varies() &&
                           operands_[1].range.within({0, Word{1} << 53});
    llvm::Value* quickly = is_chance ? is_draw_below(emit_, operands_[0].code, emit_.word(operands_[1])) : nullptr;
    return quickly != nullptr ? quickly
                              : compare(common_range().lo < 0 ? llvm::CmpInst::ICMP_SLT : llvm::CmpInst::ICMP_ULT);
  }

  llvm::Value* below() {
    llvm::Type* type = type_for(any_word);
    llvm::Value* bits = whole(0, type);
    llvm::Value* n = whole(1, type);
    if (varies_ && operands_[1].range.within(unsigned_32)) {
      // Vectors have no product of 128 bits, but multiply halves well.
      n = emit_->CreateAnd(n, unsigned_32.hi);
      llvm::Value* carry = emit_->CreateLShr(emit_->CreateMul(emit_->CreateAnd(bits, unsigned_32.hi), n), 32);
      return emit_->CreateLShr(emit_->CreateAdd(emit_->CreateMul(emit_->CreateLShr(bits, 32), n), carry), 32);
    }
    llvm::Type* wide = type->getWithNewBitWidth(128);
    llvm::Value* product = emit_->CreateMul(emit_->CreateZExt(bits, wide), emit_->CreateZExt(n, wide));
    return emit_->CreateTrunc(emit_->CreateLShr(product, 64), type);
  }

  // Processors convert between reals and 32 bits most readily.
  [[nodiscard]] llvm::Type* convertible_type(Range range) const {
    return type_for(range.within(signed_32) ? signed_32 : any_word);
  }

  llvm::Value* to_real() {
    const Value& number = operands_[0];
    llvm::Value* code = whole(0, convertible_type(number.range));
    // Without an instruction for it, LLVM converts vectors of 64 bits only if they are unsigned.
    if (varies_ && !number.is_signed() && !number.range.within(signed_32))
      return emit_->CreateUIToFP(code, emit_.real_type(true));
    return emit_->CreateSIToFP(code, emit_.real_type(varies_));
  }

  llvm::Value* to_whole() {
    const Range bounds{operands_[1].range.lo, operands_[2].range.hi};
    llvm::Type* type = convertible_type(bounds);
    llvm::Value* number = real(0);
    const auto as_real = [&](Word bound) {
      return llvm::ConstantFP::get(number->getType(), static_cast<double>(bound));
    };
    llvm::Value* floored = bounds.lo < 0 ? emit_->CreateUnaryIntrinsic(intrinsic::floor, number) : number;
    llvm::Value* result = emit_->CreateFPToSI(floored, type);
    result = emit_.select(emit_->CreateFCmpOLT(number, as_real(bounds.hi)), result, Emitter::constant(type, bounds.hi));
    return emit_.select(emit_->CreateFCmpOGT(number, as_real(bounds.lo)), result, Emitter::constant(type, bounds.lo));
  }

  // The multiples of a whole divisor are exact, as long as they fit in a real's 53 bits.
  llvm::Value* real_remainder() {
    llvm::Value* dividend = real(0);
    llvm::Value* divisor = real(1);
    const auto number = [&](double value) { return llvm::ConstantFP::get(dividend->getType(), value); };
    const auto truncated = [&](llvm::Value* value) { return emit_->CreateUnaryIntrinsic(intrinsic::trunc, value); };
    llvm::Value* size = emit_->CreateFAdd(emit_->CreateUnaryIntrinsic(intrinsic::fabs, dividend), divisor);
    llvm::Value* awkward =
        emit_->CreateOr({emit_->CreateFCmpUNE(truncated(divisor), divisor), emit_->CreateFCmpULT(divisor, number(1)),
                         emit_->CreateFCmpUGE(size, number(0x1p52))});
    const auto in_line = [&] {
      llvm::Value* rest =
          emit_->CreateFSub(dividend, emit_->CreateFMul(truncated(emit_->CreateFDiv(dividend, divisor)), divisor));
      return emit_.select(emit_->CreateFCmpOLT(rest, number(0)), emit_->CreateFAdd(rest, divisor), rest);
    };
    return emit_.usually(emit_->CreateNot(emit_.any(awkward)), in_line, [&] { return call(Op::real_mod); });
  }

  llvm::Value* call(Op op) {
    llvm::SmallVector<llvm::Value*> arguments;
    for (std::size_t operand = 0; operand < operands_.size(); ++operand) arguments.push_back(real(operand));
    return call_maths(emit_, op, arguments);
  }

  Emitter& emit_;
  std::span<const Value> operands_;
  Range range_;
  bool varies_;
};

}  // namespace

Value emit_pure(Emitter& emit, Op op, std::span<const Value> operands, Range range) {
  return Pure(emit, operands, range).translate(op);
}

}  // namespace gridrule::native
