#include "runtime/codegen/circuit/logic.hpp"

#include <algorithm>
#include <array>

namespace gridrule::circuit {
namespace {

// A try takes some 30 ns. One function that has no short chain must leave tries for the others.
constexpr int hard_tries = 200'000;
constexpr int tries_for_one_function = 60'000;
constexpr int longest_chain = 4;

}  // namespace

Bdd Logic::variable(Signal signal) {
  const auto [place, is_new] = variables_.try_emplace(signal, static_cast<int>(signals_.size()));
  if (is_new) signals_.push_back(signal);
  return bdds.variable(place->second);
}

std::optional<Bdd> Logic::own_function(Signal signal) {
  bdds.spend(1);
  const Network::Gate& gate = network[signal.gate];
  if (gate.input) {
    if (gate.input->dx != 0 || signal.dy != 0) return std::nullopt;
    return gate.input->column == Input::inside ? Bdd::always : variable(signal);
  }
  std::array<Bdd, 8> rows{};
  for (std::size_t row = 0; row < rows.size(); ++row)
    rows[row] = (gate.table >> row & 1) != 0 ? Bdd::always : Bdd::never;
  // Each operand in turn chooses within the pairs of rows, and so halves the table.
  for (const Signal operand : gate.operands) {
    const std::optional<Bdd> f = own_function(operand.lowered(signal.dy));
    if (!f) return std::nullopt;
    for (std::size_t row = 0; row < rows.size() / 2; ++row)
      rows[row] = bdds.choose(*f, rows[2 * row + 1], rows[2 * row]);
  }
  return rows[0];
}

void Logic::assume(Bdd fact) {
  if (!Bdds::is_constant(fact)) facts_.emplace(bdds[fact].variable, fact);
}

void Logic::search_harder() {
  max_chain_ = longest_chain;
  tries_ = hard_tries;
}

TruthTable Logic::truth_table(Bdd f, const std::vector<int>& variables) const {
  if (Bdds::is_constant(f)) return f == Bdd::always ? ~TruthTable{0} : 0;
  const Bdds::Node node = bdds[f];
  const TruthTable variable = variable_tables[std::ranges::find(variables, node.variable) - variables.begin()];
  return (variable & truth_table(node.yes, variables)) | (~variable & truth_table(node.no, variables));
}

TruthTable Logic::possible(const std::vector<int>& variables) const {
  TruthTable table = ~TruthTable{0};
  for (const int variable : variables) {
    for (auto [fact, end] = facts_.equal_range(variable); fact != end; ++fact) {
      const auto support = bdds.support(fact->second, variables.size());
      if (support && std::ranges::includes(variables, *support)) table &= truth_table(fact->second, variables);
    }
  }
  return table;
}

std::optional<Signal> Logic::chain_of(Bdd f) {
  const auto variables = bdds.support(f, variable_tables.size());
  if (!variables) return std::nullopt;
  std::vector<Signal> signals;
  for (const int variable : *variables) signals.push_back(signals_[variable]);
  const TruthTable table = truth_table(f, *variables);
  const TruthTable cared_for = possible(*variables);

  // With four variables, a choice between two gates is as short as any longer chain.
  const int max_gates = signals.size() <= 4 ? 2 : max_chain_;
  const int granted = std::min(tries_, tries_for_one_function);
  int left = granted;
  const auto chain = find_chain(network, signals, {table & cared_for, ~table & cared_for}, max_gates, left);
  tries_ -= granted - left;
  return chain;
}

Signal Logic::choice_of(Bdd f) {
  const Bdds::Node node = bdds[f];
  return network.gate(choice_gate, {signals_[node.variable], signal_of(node.yes), signal_of(node.no)});
}

Signal Logic::signal_of(Bdd f) {
  if (const auto made = made_.find(f); made != made_.end()) return made->second;
  if (const auto made = made_.find(bdds.invert(f)); made != made_.end()) return network.invert(made->second);
  const std::optional<Signal> chain = chain_of(f);
  const Signal signal = chain ? *chain : choice_of(f);
  made_[f] = signal;
  return signal;
}

}  // namespace gridrule::circuit
