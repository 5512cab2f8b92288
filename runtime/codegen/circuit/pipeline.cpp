#include "runtime/codegen/circuit/pipeline.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "runtime/codegen/circuit/derived.hpp"

namespace gridrule::circuit {
namespace {

class Scheduler {
 public:
  explicit Scheduler(const Network& network)
      : network_(network), lowest_rows_(network.size()), stages_(network.size()) {}

  // A gate is computed for the lowest row in which it is needed; the rows above have been by then.
  void need(Signal signal) {
    std::optional<int>& lowest = lowest_rows_[signal.gate];
    lowest = std::max(lowest.value_or(signal.dy), signal.dy);
  }

  void spread_needs() {
    for (int gate = network_.size() - 1; gate >= 0; --gate) {
      if (!lowest_rows_[gate]) continue;
      for (const Signal operand : network_[gate].operands) need(operand.lowered(*lowest_rows_[gate]));
    }
  }

  // Stages are placed as they are first tapped, which keeps few results waiting in registers.
  Pipeline::Tap tap(Signal signal) {
    if (!stages_[signal.gate]) place(signal.gate);
    const Pipeline::Tap tap{*stages_[signal.gate], *lowest_rows_[signal.gate] - signal.dy};
    pipeline.stages[tap.stage].oldest = std::max(pipeline.stages[tap.stage].oldest, tap.age);
    pipeline.warm_up = std::max(pipeline.warm_up, warm_up(tap));
    return tap;
  }

  Pipeline pipeline;

 private:
  [[nodiscard]] int warm_up(Pipeline::Tap tap) const { return warm_ups_[tap.stage] + tap.age; }

  void place(int index) {
    const Network::Gate& gate = network_[index];
    Pipeline::Stage stage{gate.input, *lowest_rows_[index], {}, gate.table};
    int rows = 0;
    for (const Signal operand : gate.operands) {
      stage.operands.push_back(tap(operand.lowered(stage.dy)));
      rows = std::max(rows, warm_up(stage.operands.back()));
    }
    stages_[index] = static_cast<int>(pipeline.stages.size());
    pipeline.stages.push_back(std::move(stage));
    warm_ups_.push_back(rows);
  }

  const Network& network_;
  std::vector<std::optional<int>> lowest_rows_;  // By gate.
  std::vector<std::optional<int>> stages_;       // By gate.
  std::vector<int> warm_ups_;                    // By stage.
};

Pipeline make_pipeline(const Circuit& circuit) {
  Logic logic = circuit.logic;
  logic.bdds.allow(std::numeric_limits<std::size_t>::max());
  logic.search_harder();

  std::vector<Signal> results;
  for (const auto& [column, bits] : circuit.next) {
    for (const Bdd bit : bits) results.push_back(logic.signal_of(bit));
  }
  if (circuit.fails != Bdd::never) results.push_back(logic.signal_of(circuit.fails));

  Scheduler scheduler(logic.network);
  for (const Signal result : results) scheduler.need(result);
  scheduler.spread_needs();

  auto result = results.begin();
  for (const auto& [column, bits] : circuit.next) {
    for (int plane = 0; plane < std::ssize(bits); ++plane) {
      scheduler.pipeline.outputs.push_back({column, plane, scheduler.tap(*result++)});
    }
  }
  if (result != results.end()) scheduler.pipeline.fails = scheduler.tap(*result);
  return std::move(scheduler.pipeline);
}

}  // namespace

const Pipeline& pipeline_of(const Circuit& circuit) {
  std::call_once(circuit.searched, [&] { circuit.pipeline = make_pipeline(circuit); });
  return circuit.pipeline;
}

}  // namespace gridrule::circuit
