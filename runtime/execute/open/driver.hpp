// The turns of a world with `edges: open`, by whichever engine suits them.
#pragma once

#include <memory>
#include <string_view>

#include "runtime/execute/engine.hpp"
#include "runtime/execute/open/executor.hpp"

namespace gridrule {

class Tiles;
class Blocks;

class OpenDriver {
 public:
  OpenDriver(World& world, const Plan& plan, const EngineOptions& options, Routines& routines, Frame& frame);
  OpenDriver(const OpenDriver&) = delete;
  OpenDriver& operator=(const OpenDriver&) = delete;
  ~OpenDriver();

  // Up to `count` steps of the layer's turn, if it is the same in every step. Gives how many.
  // `repeats` is how many the caller means to take in all.
  Word leap(Word count, double repeats);
  // One turn, or a key's event. A failure is left in the frame, and the cells as they were.
  void take_turns(const ir::Behaviour& behaviour, std::uint64_t phase_key, double repeats);

  // Of the engine that has run.
  [[nodiscard]] std::string_view name() const;
  [[nodiscard]] double seconds_compiling() const;

 private:
  OpenExecutor* fast_stepper(double repeats);
  bool compiling_pays(double repeats);
  Word advance(OpenExecutor& stepper, Word count);

  World& world_;
  OpenPlane& plane_;
  const LayerPlan& plan_;
  const EngineOptions& options_;
  Routines& routines_;
  Frame& frame_;
  const ir::Function* turn_ = nullptr;

  bool timeless_ = false;
  double seconds_interpreting_ = 0;
  std::unique_ptr<Tiles> tiles_;
  std::unique_ptr<Blocks> blocks_;
};

}  // namespace gridrule
