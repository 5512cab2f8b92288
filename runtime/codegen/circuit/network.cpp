#include "runtime/codegen/circuit/network.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace gridrule::circuit {
namespace {

constexpr std::array operand_tables{operand_a, operand_b, operand_c};

std::vector<Signal> as_set(std::vector<Signal> signals) {
  std::ranges::sort(signals);
  signals.erase(std::unique(signals.begin(), signals.end()), signals.end());
  return signals;
}

bool depends_on(GateTable table, std::size_t operand) {
  return ((table ^ table << (1 << operand)) & operand_tables[operand]) != 0;
}

}  // namespace

int Network::intern(const Gate& gate) {
  const auto [place, is_new] = indices_.try_emplace(gate, size());
  if (is_new) gates_.push_back(gate);
  return place->second;
}

std::vector<Signal> Network::merged_operands(std::vector<Signal> operands) const {
  operands = as_set(std::move(operands));
  for (const Signal operand : operands) {
    if (gates_[operand.gate].input) continue;
    std::vector<Signal> merged = operands;
    std::erase(merged, operand);
    for (const Signal inner : gates_[operand.gate].operands) merged.push_back(inner.lowered(operand.dy));
    if (as_set(merged).size() <= operand_tables.size()) return merged_operands(merged);
  }
  return operands;
}

GateTable Network::evaluate(GateTable table, const std::vector<Signal>& operands, int dy,
                            const Assignment& given) const {
  std::array<GateTable, 3> values{};
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const Signal operand = operands[i].lowered(dy);
    const Gate& inner = gates_[operand.gate];
    values[i] = given.contains(operand) ? given.at(operand) : evaluate(inner.table, inner.operands, operand.dy, given);
  }
  return static_cast<GateTable>(apply_gate(table, values[0], values[1], values[2]));
}

Signal Network::gate(GateTable table, const std::vector<Signal>& operands) {
  const std::vector<Signal> merged = merged_operands(operands);
  Assignment given;
  for (std::size_t i = 0; i < merged.size(); ++i) given[merged[i]] = operand_tables[i];
  const GateTable merged_table = evaluate(table, operands, 0, given);

  Gate made;
  for (std::size_t i = 0; i < merged.size(); ++i) {
    const bool matters = depends_on(merged_table, i);
    given[merged[i]] = matters ? operand_tables[made.operands.size()] : 0;
    if (matters) made.operands.push_back(merged[i]);
  }
  made.table = evaluate(table, operands, 0, given);
  if (made.table == operand_a) return made.operands[0];

  const int dy = made.operands.empty() ? 0 : made.operands[0].dy;
  for (Signal& operand : made.operands) operand.dy -= dy;
  const auto opposite = indices_.find({std::nullopt, made.operands, inverse(made.table)});
  if (opposite != indices_.end()) made = {std::nullopt, {{opposite->second, 0}}, inverse(operand_a)};
  return {intern(made), dy};
}

}  // namespace gridrule::circuit
