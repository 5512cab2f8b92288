#include "runtime/execute/core/engine.hpp"

#include <limits>
#include <utility>

namespace gridrule {
double number_in(const ir::Datum& result) {
  return result.kind == ir::Datum::Kind::number ? result.number : std::numeric_limits<double>::quiet_NaN();
}

Engine::Engine(World& world, Plan plan, const EngineOptions& options)
    : world_(world),
      program_(world.program()),
      plan_(std::move(plan)),
      options_(options),
      routines_(world, plan_, options),
      frame_(workspaces_.emplace_back(world).frame),
      collector_(world) {}

void Engine::throw_if_failed() {
  if (frame_.failure.site == Failure::none) return;
  frame_.scratch->abandon();
  world_.tidy_crowds();
  throw FunctionFailed(std::exchange(frame_.failure, {}));
}

void Engine::run(ir::FunctionId function, std::uint64_t key, Cell cell, Word slot) {
  world_.prepare_to_load(routines_.footprint(function).loaded);
  const Routine<TurnCode>& routine = routines_.turn(function, 1, repeats_);
  routine.code(&frame_, cell.x, cell.y, slot, key, routine.context);
  throw_if_failed();
  world_.tidy_crowds();
}

ir::Datum Engine::observe(ir::FunctionId function, std::uint64_t key, Cell cell, Word slot) {
  const std::size_t known_data = world_.data().count();
  run(function, key, cell, slot);
  world_.data().forget_since(known_data);
  return frame_.scratch->take_result();
}

std::vector<double> Engine::observe_numbers(ir::FunctionId function, std::uint64_t phase_key,
                                            std::span<const Cell> cells) {
  const std::size_t known_data = world_.data().count();
  world_.prepare_to_load(routines_.footprint(function).loaded);
  const Routine<TurnCode>& routine = routines_.turn(function, static_cast<double>(cells.size()), repeats_);
  std::vector<double> numbers;
  numbers.reserve(cells.size());
  for (const Cell cell : cells) {
    routine.code(&frame_, cell.x, cell.y, 0, cell_key_in(program_.grid, phase_key, cell), routine.context);
    throw_if_failed();
    std::vector<ir::Datum>& results = frame_.scratch->emitting.front().items;
    numbers.push_back(number_in(results.back()));
    results.pop_back();
    if (world_.data().count() > known_data) world_.data().forget_since(known_data);
  }
  return numbers;
}

}  // namespace gridrule
