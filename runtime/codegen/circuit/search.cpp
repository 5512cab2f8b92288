#include "runtime/codegen/circuit/search.hpp"

#include <algorithm>

namespace gridrule::circuit {
namespace {

struct Wire {
  Signal signal;
  TruthTable table = 0;
};

bool is_mixed(Wanted wanted, TruthTable where) { return (wanted.ones & where) != 0 && (wanted.zeros & where) != 0; }

bool one_gate_gives(Wanted wanted, TruthTable a, TruthTable b, TruthTable c) {
  for (int row = 0; row < 8; ++row) {
    if (is_mixed(wanted, minterm(row, a, b, c))) return false;
  }
  return true;
}

class ChainSearch {
 public:
  ChainSearch(Network& network, const std::vector<Signal>& variables, int& tries)
      : network_(network), unused_{network.constant(false), 0}, tries_(tries) {
    for (std::size_t i = 0; i < variables.size(); ++i) wires_.push_back({variables[i], variable_tables[i]});
    wires_.resize(std::max<std::size_t>(wires_.size(), 3), unused_);
  }

  std::optional<Wire> chain(Wanted wanted, int gates) {
    if (gates == 1) return first_gate(wanted);
    for (std::size_t a = 0; a < wires_.size(); ++a) {
      for (std::size_t b = 0; b < a && tries_ > 0; ++b) {
        if (const auto found = chain_ending_in(wires_[a], wires_[b], wanted, gates)) return found;
      }
    }
    return std::nullopt;
  }

 private:
  std::optional<Wire> first_gate(Wanted wanted) {
    --tries_;
    for (std::size_t a = 0; a < wires_.size(); ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        for (std::size_t c = 0; c < b; ++c) {
          if (one_gate_gives(wanted, wires_[a].table, wires_[b].table, wires_[c].table)) {
            return make_gate(wanted, {wires_[a], wires_[b], wires_[c]});
          }
        }
      }
    }
    return std::nullopt;
  }

  // Where a and b settle the result, the rest of the chain is free. In each of their other combinations it must give
  // the result or its opposite.
  std::optional<Wire> chain_ending_in(Wire a, Wire b, Wanted wanted, int gates) {
    std::array<TruthTable, 4> unsettled{};
    int count = 0;
    for (int row = 0; row < 4; ++row) {
      const TruthTable where = minterm(row, a.table, b.table, 0);
      if (is_mixed(wanted, where)) unsettled[count++] = where;
    }
    // Inverting all of them would change nothing, so the last is never inverted.
    for (int inverted = 0; inverted < (1 << count) / 2; ++inverted) {
      Wanted rest;
      for (int i = 0; i < count; ++i) {
        const bool flip = (inverted >> i & 1) != 0;
        rest.ones |= unsettled[i] & (flip ? wanted.zeros : wanted.ones);
        rest.zeros |= unsettled[i] & (flip ? wanted.ones : wanted.zeros);
      }
      if (const auto found = chain(rest, gates - 1)) return make_gate(wanted, {a, b, *found});
    }
    return std::nullopt;
  }

  Wire make_gate(Wanted wanted, std::array<Wire, 3> operands) {
    auto& [a, b, c] = operands;
    for (Wire& operand : operands) {
      const Wire kept = operand;
      operand = unused_;
      if (!one_gate_gives(wanted, a.table, b.table, c.table)) operand = kept;
    }
    GateTable table = 0;
    for (int row = 0; row < 8; ++row) {
      if ((wanted.ones & minterm(row, a.table, b.table, c.table)) != 0) table |= 1 << row;
    }
    return {network_.gate(table, {a.signal, b.signal, c.signal}), apply_gate(table, a.table, b.table, c.table)};
  }

  Network& network_;
  Wire unused_;
  std::vector<Wire> wires_;
  int& tries_;
};

}  // namespace

std::optional<Signal> find_chain(Network& network, const std::vector<Signal>& variables, Wanted wanted, int max_gates,
                                 int& tries) {
  ChainSearch search(network, variables, tries);
  for (int gates = 1; gates <= max_gates; ++gates) {
    if (const auto found = search.chain(wanted, gates)) return found->signal;
  }
  return std::nullopt;
}

}  // namespace gridrule::circuit
