// What a circuit is made of: bits of nearby cells, and gates of up to three operands.
#pragma once

#include <compare>
#include <cstdint>

#include "dsl/ir/program.hpp"

namespace gridrule::circuit {

// One bit of the cell `dx` to the right, in a row that is given separately.
struct Input {
  // In place of a column: whether the cell is on the grid.
  static constexpr ir::ColumnId inside = -1;

  ir::ColumnId column = inside;
  int plane = 0;
  int dx = 0;

  auto operator<=>(const Input&) const = default;
};

// Bit (a + 2b + 4c) is a gate's result for the operands a, b and c.
using GateTable = std::uint8_t;

// The tables that give one operand. Combining them with bitwise operators gives the table of any formula.
constexpr GateTable operand_a = 0xaa;
constexpr GateTable operand_b = 0xcc;
constexpr GateTable operand_c = 0xf0;
constexpr GateTable inverse(GateTable table) { return static_cast<GateTable>(~table); }

constexpr GateTable parity_gate = operand_a ^ operand_b ^ operand_c;
constexpr GateTable majority_gate = (operand_a & operand_b) | (operand_c & (operand_a ^ operand_b));
constexpr GateTable choice_gate = (operand_a & operand_b) | (inverse(operand_a) & operand_c);

// Where a, b and c are as the three bits of `row` say.
constexpr std::uint64_t minterm(int row, std::uint64_t a, std::uint64_t b, std::uint64_t c) {
  return ((row & 1) != 0 ? a : ~a) & ((row & 2) != 0 ? b : ~b) & ((row & 4) != 0 ? c : ~c);
}

// A gate's result in each of 64 places.
constexpr std::uint64_t apply_gate(GateTable table, std::uint64_t a, std::uint64_t b, std::uint64_t c) {
  std::uint64_t result = 0;
  for (int row = 0; row < 8; ++row) {
    if ((table >> row & 1) != 0) result |= minterm(row, a, b, c);
  }
  return result;
}

}  // namespace gridrule::circuit
