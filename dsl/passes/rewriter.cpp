#include "dsl/passes/rewriter.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "dsl/analysis/verify.hpp"
#include "dsl/ir/evaluate.hpp"
#include "dsl/ir/inference.hpp"
#include "dsl/ir/remove_dead_code.hpp"

namespace gridrule::ir {

Rewriter::Rewriter(Function& function)
    : function_(function), definitions_(function.registers.size()), replacements_(definitions_.size(), Reg::none) {
  for_each_instruction(function.body, [this](const Instruction& instruction) { note_definition(instruction); });
}

void Rewriter::note_definition(const Instruction& instruction) {
  if (!is_pure(instruction.op) && instruction.op != Op::lookup) return;
  Definition& definition = definitions_[static_cast<std::size_t>(instruction.result)];
  definition = {.op = instruction.op, .immediate = instruction.immediate};
  std::copy(instruction.operands.begin(), instruction.operands.end(), definition.operands.begin());
}

Block Rewriter::block_of(const std::function<void()>& body) {
  Block block;
  Block* const outer = std::exchange(written_, &block);
  body();
  written_ = outer;
  return block;
}

void Rewriter::rewrite(Block& block, const std::function<void(Instruction&)>& visit) {
  Block written;
  written.reserve(block.size());
  Block* const outer = std::exchange(written_, &written);
  for (Instruction& instruction : block) {
    visit(instruction);
    const Fate fate = std::exchange(fate_, Fate::kept);
    if (fate == Fate::removed) continue;
    for (Block& inner : instruction.blocks) rewrite(inner, visit);
    (fate == Fate::moved ? start_ : written).push_back(std::move(instruction));
  }
  written_ = outer;
  block = std::move(written);
}

void Rewriter::rewrite(const std::function<void(Instruction&)>& visit) {
  rewrite(function_.body, visit);
  function_.body.insert(function_.body.begin(), start_.begin(), start_.end());
  for_each_instruction(function_.body, [this](Instruction& instruction) {
    for (Reg& operand : instruction.operands) {
      for (Reg with = operand; with != Reg::none; with = replacements_[static_cast<std::size_t>(with)]) operand = with;
    }
  });
  remove_dead_code(function_);
  assert(!find_flaw(function_));
}

Reg Rewriter::add_register(const Register& description) {
  function_.registers.push_back(description);
  definitions_.emplace_back();
  replacements_.push_back(Reg::none);
  return static_cast<Reg>(function_.registers.size() - 1);
}

Reg Rewriter::constant(Type type, Word value, Register::Origin origin) {
  return add_register(describe_constant(type, value, origin));
}

Reg Rewriter::write(Instruction instruction, Register result) {
  result.origin = Register::Origin::computed;
  instruction.result = add_register(result);
  note_definition(instruction);
  return written_->emplace_back(std::move(instruction)).result;
}

Reg Rewriter::pure(Op op, std::vector<Reg> operands) {
  const auto nth = [&](std::size_t n) { return function_[operands[n < operands.size() ? n : 0]]; };
  Register result = describe_result(op, nth(0), nth(1), nth(2));
  if (!std::ranges::all_of(operands, [&](Reg operand) { return function_[operand].known(); }))
    return write({.op = op, .operands = std::move(operands)}, result);
  result.value = evaluate(op, nth(0).value, nth(1).value, nth(2).value);
  if (std::ranges::all_of(operands, [&](Reg operand) { return is_constant(operand); }))
    return constant(result.type, result.value);
  // Its description does not tell its value, so that the same code serves any.
  result.origin = Register::Origin::parameter;
  return add_register(result);
}

Reg Rewriter::within(Reg whole_number, Range range) {
  if (range.lo == range.hi) return pure(Op::equal, {whole_number, whole(range.lo)});
  const Reg above = pure(Op::less, {whole(range.lo - 1), whole_number});
  return pure(Op::bit_and, {above, pure(Op::less, {whole_number, whole(range.hi + 1)})});
}

Reg Rewriter::lookup(Word table, Reg index) {
  const Table& source = function_.tables[table];
  if (!is_constant(index)) return write({Op::lookup, Reg::none, {index}, table}, describe_entry(source));
  return constant(source.type,
                  source.entries[std::clamp<Word>(function_[index].value, 0, std::ssize(source.entries) - 1)]);
}

Reg Rewriter::lookup(Table table, Reg index) {
  const Word lowest = function_[index].range.lo;
  function_.tables.push_back(std::move(table));
  return lookup(std::ssize(function_.tables) - 1, lowest == 0 ? index : pure(Op::sub, {index, whole(lowest)}));
}

}  // namespace gridrule::ir
