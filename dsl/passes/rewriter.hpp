// Changes a finished function. Every pass adds its registers and instructions through this.
#pragma once

#include <array>
#include <functional>
#include <vector>

#include "dsl/ir/function.hpp"

namespace gridrule::ir {

class Rewriter {
 public:
  // Of a pure instruction or a lookup. Any other register has the op `get`.
  struct Definition {
    Op op = Op::get;
    std::array<Reg, 3> operands{Reg::none, Reg::none, Reg::none};
    Word immediate = 0;
  };

  explicit Rewriter(Function& function);

  // Visits each instruction, and then those inside it. What `visit` writes goes before the instruction.
  // Then it makes the replacements and removes dead code.
  void rewrite(const std::function<void(Instruction&)>& visit);
  // Whatever reads the one will read the other, which must be visible there.
  void replace(Reg result, Reg with) { replacements_[static_cast<std::size_t>(result)] = with; }
  // Of the instruction being visited.
  void remove() { fate_ = Fate::removed; }
  void move_to_start() { fate_ = Fate::moved; }
  // What stands before it in its block.
  [[nodiscard]] const Block& before() const { return *written_; }
  // What `body` writes, as a block that is placed nowhere yet.
  Block block_of(const std::function<void()>& body);

  [[nodiscard]] const Register& operator[](Reg reg) const { return function_[reg]; }
  [[nodiscard]] bool is_constant(Reg reg) const { return function_[reg].origin == Register::Origin::constant; }
  [[nodiscard]] Definition definition(Reg reg) const { return definitions_[static_cast<std::size_t>(reg)]; }

  Reg constant(Type type, Word value, Register::Origin origin = Register::Origin::constant);
  Reg whole(Word value) { return constant(Type::whole, value); }
  // These three fold what is known. What follows from a parameter is a parameter.
  Reg pure(Op op, std::vector<Reg> operands);
  Reg lookup(Word table, Reg index);
  Reg within(Reg whole_number, Range range);
  // The table has an entry for each value in the index's range.
  Reg lookup(Table table, Reg index);
  // Any instruction, with a new register for its result or with none.
  Reg write(Instruction instruction, Register result);
  void write(Instruction instruction) { written_->push_back(std::move(instruction)); }

 private:
  enum class Fate : std::uint8_t { kept, removed, moved };

  Reg add_register(const Register& description);
  void note_definition(const Instruction& instruction);
  void rewrite(Block& block, const std::function<void(Instruction&)>& visit);

  Function& function_;
  std::vector<Definition> definitions_;
  std::vector<Reg> replacements_;
  Block* written_ = nullptr;
  Block start_;
  Fate fate_ = Fate::kept;
};

}  // namespace gridrule::ir
