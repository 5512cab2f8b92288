#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <string_view>

#include "dsl/ir/print.hpp"
#include "dsl/source/text.hpp"

namespace gridrule::ir {
namespace {

constexpr auto op_names = std::to_array<std::string_view>(
    {"add",   "sub",        "mul",         "div",          "mod",      "min",      "max",     "and",
     "or",    "xor",        "shift_right", "equal",        "less",     "popcount", "nth_bit", "scramble",
     "below", "real_add",   "real_sub",    "real_mul",     "real_div", "real_mod", "negate",  "abs",
     "floor", "round",      "sqrt",        "pow",          "exp",      "log",      "sin",     "cos",
     "atan2", "real_equal", "real_less",   "real_at_most", "to_real",  "to_whole", "select",  "lookup",
     "load",  "store",      "store_next",  "get",          "set",      "call",     "fail",    "branch",
     "match", "repeat",     "scope",       "leave"});
static_assert(op_names.size() == static_cast<std::size_t>(Op::leave) + 1);

struct Printer {
  const Program& program;
  const Function& function;
  std::string text;

  [[nodiscard]] std::string name(Reg reg) const {
    constexpr std::array<std::string_view, argument_count> arguments{"x", "y", "slot", "key"};
    const Register& description = function[reg];
    const auto index = static_cast<std::size_t>(reg);
    if (description.origin == Register::Origin::argument) return std::string(arguments.at(index));
    if (!description.known()) return fmt::format("%{}", index);
    if (description.type == Type::whole) return std::to_string(description.value);
    const bool is_parameter = description.origin == Register::Origin::parameter;
    return fmt::format("{}({})", is_parameter ? "param" : "real", real_of(description.value));
  }

  [[nodiscard]] std::string subject(const Instruction& instruction) const {
    const auto index = static_cast<std::size_t>(instruction.immediate);
    switch (instruction.op) {
      case Op::load:
      case Op::store:
      case Op::store_next: return " " + printable(program.columns[index].name);
      case Op::lookup: return fmt::format(" table{}", index);
      case Op::get:
      case Op::set: return fmt::format(" ${}", index);
      case Op::call: return fmt::format(" {}", service_traits.at(index).name);
      case Op::fail: return fmt::format(" \"{}\"", printable(program.failures[index].message));
      case Op::scope:
      case Op::leave: return fmt::format(" #{}", index);
      default: return "";
    }
  }

  void print(const Block& block, std::size_t indent) {
    for (const Instruction& instruction : block) {
      text.append(indent, ' ');
      if (instruction.result != Reg::none) text += name(instruction.result) + " = ";
      text += op_names.at(static_cast<std::size_t>(instruction.op));
      text += subject(instruction);
      const std::size_t shown = instruction.op == Op::match ? 1 : instruction.operands.size();
      for (std::size_t i = 0; i < shown; ++i) text += " " + name(instruction.operands[i]);
      text += '\n';
      for (std::size_t i = 0; i < instruction.blocks.size(); ++i) {
        if (instruction.op == Op::match) {
          const Range species = arm_range(function, instruction, i);
          text += fmt::format("{:{}}case {} to {}\n", "", indent, species.lo, species.hi);
        } else if (i > 0 && !instruction.blocks[i].empty()) {
          text.append(indent, ' ').append("else\n");
        }
        print(instruction.blocks[i], indent + 2);
      }
    }
  }
};

}  // namespace

std::string to_text(const Program& program, const Function& function) {
  Printer printer{program, function, printable(function.name) + ":\n"};
  printer.print(function.body, 2);
  return printer.text;
}

}  // namespace gridrule::ir
