// Runs a program's functions on its world, in each layer's order.
#pragma once

#include <cstdint>
#include <deque>
#include <exception>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "runtime/execute/plan.hpp"
#include "runtime/execute/routines.hpp"
#include "runtime/state/data_collector.hpp"
#include "runtime/state/placements.hpp"
#include "runtime/state/scratch.hpp"
#include "runtime/state/world.hpp"

namespace gridrule {

class CodeStore;

struct EngineOptions {
  EngineChoice choice = EngineChoice::automatic;
  int threads = 1;
  Vectors vectors = Vectors::host;
  // Rows that take no more memory than this stay in a core's own cache from one step to the next.
  Word cached_bytes = Word{384} << 10;
  // A thread costs about this to wake and wait for, so it gets no less work.
  double least_seconds_for_a_thread = 2e-6;
  // Simulations that are given the same store compile only what none before them has.
  std::shared_ptr<CodeStore> code_store;
};

// A function failed. The world is left as it was at that moment.
struct FunctionFailed : std::exception {
  explicit FunctionFailed(const Failure& what) : failure(what) {}
  Failure failure;
};

class Leap;
class OpenDriver;
using LayerKeys = std::function<std::uint64_t(Word step, ir::LayerId layer)>;

class Engine {
 public:
  Engine(World& world, Plan plan, const EngineOptions& options);

  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] const Routines& routines() const { return routines_; }
  // Of the engine that has run: reference, native or hashlife.
  [[nodiscard]] std::string_view name() const;
  [[nodiscard]] double seconds_compiling() const;
  // How many more times the caller means to do what it does next: steps to go, or 1.
  void expect_repeats(double repeats) { repeats_ = repeats; }

  // Everyone on the layer, in its order.
  void take_turns(ir::LayerId layer, const ir::Behaviour& behaviour, std::uint64_t phase_key);
  // Takes up to `count` steps, between which nothing is to happen, if that is quicker than one by one. Gives how many.
  // It stops short of any step that fails.
  Word leap(Word step, Word count, const LayerKeys& keys);
  void run(ir::FunctionId function, std::uint64_t key, Cell cell = {}, Word slot = 0);
  // A function that changes nothing and emits its result.
  ir::Datum observe(ir::FunctionId function, std::uint64_t key, Cell cell = {}, Word slot = 0);
  // The same for each of some cells, which are in no crowd. A result that is no number becomes NaN.
  std::vector<double> observe_numbers(ir::FunctionId function, std::uint64_t phase_key, std::span<const Cell> cells);
  Placer placer();
  // Between steps and events.
  void collect_data() { collector_.collect_if_due(); }
  // What traced functions have emitted since this was last called.
  std::vector<ir::Datum> take_notes() { return std::exchange(workspaces_.front().scratch.emitting.front().items, {}); }

 private:
  void take_sync_turns(ir::LayerId layer, const ir::Behaviour& behaviour, std::uint64_t phase_key);

  Word leap_in_grid(Word step, Word count, const LayerKeys& keys);
  bool bear_everywhere(ir::FunctionId birth, std::uint64_t first_key);
  template <class Turn>
  void take_turns_in_order(ir::LayerId layer, const ir::Behaviour& behaviour, std::uint64_t phase_key,
                           const Turn& turn);
  // Gives false if a cell fails in machine code, and throws if one fails in the interpreter.
  bool run_rows(const Routine<RowsCode>& rows, const ir::Footprint& footprint, int bands, std::uint64_t phase_key);
  [[nodiscard]] int bands_for(Shape shape, const ir::Footprint& footprint) const;
  OpenDriver& open_driver();
  void throw_if_failed();

  World& world_;
  const ir::Program& program_;
  Plan plan_;
  EngineOptions options_;
  Routines routines_;
  std::deque<Workspace> workspaces_;  // One for each thread that has been needed.
  Frame& frame_;
  DataCollector collector_;
  std::shared_ptr<Leap> leap_;  // Made when it is first needed.
  double repeats_ = 1;
  std::shared_ptr<OpenDriver> open_;  // Shared, so that its definition is not needed here.
};

}  // namespace gridrule
