// The IR's values when the cells are unknown, and its pure instructions on them.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "dsl/ir/function.hpp"
#include "runtime/codegen/circuit/logic.hpp"
#include "runtime/codegen/circuit/sum.hpp"

namespace gridrule::circuit {

// Each value that a number may have, and when. Exactly one of the conditions holds.
using Cases = std::map<Word, Bdd>;

struct Number;
using Value = std::shared_ptr<Number>;

// It starts in one of three forms, and gains the others when they are asked for.
struct Number {
  static constexpr ir::Reg unfixed = ir::Reg::key;  // The axis of a position that depends on the cells.

  Cases cases;
  std::optional<Sum> sum;
  ir::Range range;  // To which the sum is clamped. It leaves this only where nothing depends on it.
  // If x or y: the number is that much more than its forms say, and is good for nothing but a load's place.
  ir::Reg axis = ir::Reg::none;
  bool is_total = false;  // Made by adding, so more may be added yet.
  Value grains;           // Of a real such as 2.25: how many of a small power of two make it up exactly.
};

Value constant(Word value);
Value from_cases(Cases cases);
Value from_sum(Sum sum, ir::Range range);
Value coordinate(ir::Reg axis, Word offset);

class Arithmetic {
 public:
  explicit Arithmetic(Logic& logic) : logic_(logic), bdds_(logic.bdds) {}

  const Cases& cases(const Value& value);
  Bdd truth(const Value& flag);
  // The lowest `count` bits of value - base.
  std::vector<Bdd> bits(const Cases& cases, Word base, int count);

  // Any pure instruction, or a lookup.
  Value compute(const ir::Function& function, const ir::Instruction& instruction, const std::vector<Value>& operands);
  Value choose(Bdd condition, const Value& yes, const Value& no, const ir::Register& result);

 private:
  void add_case(Cases& cases, Word value, Bdd when);
  Cases expand(const Sum& sum, ir::Range range);
  const Sum* sum(const Value& value);
  Value linear(ir::Op op, const Value& a, const Value& b, ir::Range range);
  Value grains(const Value& real);
  Value linear_in_grains(ir::Op op, const Value& a, const Value& b);
  Value extend(Bdd condition, const Value& yes, const Value& no, ir::Range range);
  Value compare(ir::Op op, const Cases& a, const Cases& b);
  Value enumerate(const ir::Function& function, const ir::Instruction& instruction, const std::vector<Value>& operands);

  Logic& logic_;
  Bdds& bdds_;
};

}  // namespace gridrule::circuit
