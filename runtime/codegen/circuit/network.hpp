// Gates, each kept once however many rows it is used in.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <vector>

#include "runtime/codegen/circuit/gate.hpp"

namespace gridrule::circuit {

// A gate's result for the cell `dy` rows further down.
struct Signal {
  int gate = 0;
  int dy = 0;

  [[nodiscard]] Signal lowered(int rows) const { return {gate, dy + rows}; }
  auto operator<=>(const Signal&) const = default;
};

class Network {
 public:
  // An input, or a function of earlier gates. Without operands that is a constant.
  struct Gate {
    std::optional<Input> input;
    std::vector<Signal> operands;
    GateTable table = 0;

    auto operator<=>(const Gate&) const = default;
  };

  [[nodiscard]] const Gate& operator[](int gate) const { return gates_[gate]; }
  [[nodiscard]] int size() const { return static_cast<int>(gates_.size()); }

  Signal input(Input input, int dy) { return {intern({input, {}, 0}), dy}; }
  Signal constant(bool value) { return gate(value ? inverse(0) : 0, {}); }
  Signal invert(Signal signal) { return gate(inverse(operand_a), {signal}); }
  // Merges with the gates of its operands while three operands are enough, so inverting and constants cost nothing.
  Signal gate(GateTable table, const std::vector<Signal>& operands);

 private:
  // A truth table for each of some signals.
  using Assignment = std::map<Signal, GateTable>;

  int intern(const Gate& gate);
  [[nodiscard]] std::vector<Signal> merged_operands(std::vector<Signal> operands) const;
  [[nodiscard]] GateTable evaluate(GateTable table, const std::vector<Signal>& operands, int dy,
                                   const Assignment& given) const;

  std::vector<Gate> gates_;
  std::map<Gate, int> indices_;
};

}  // namespace gridrule::circuit
