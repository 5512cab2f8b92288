#include "runtime/execute/engine.hpp"

#include <limits>
#include <utility>

#include "runtime/execute/open/driver.hpp"
#include "runtime/state/actors.hpp"
#include "runtime/state/crowd.hpp"

namespace gridrule {
namespace {

double number_in(const ir::Datum& result) {
  return result.kind == ir::Datum::Kind::number ? result.number : std::numeric_limits<double>::quiet_NaN();
}

}  // namespace

Engine::Engine(World& world, Plan plan, const EngineOptions& options)
    : world_(world),
      program_(world.program()),
      plan_(std::move(plan)),
      options_(options),
      routines_(program_, world.layout(), plan_, options.choice, options.vectors, options.code_store,
                world.budget().limit()),
      frame_(workspaces_.emplace_back(world).frame),
      collector_(world) {}

void Engine::throw_if_failed() {
  if (frame_.failure.site == Failure::none) return;
  frame_.scratch->abandon();
  world_.tidy_crowds();
  throw FunctionFailed(std::exchange(frame_.failure, {}));
}

template <class Turn>
void Engine::take_turns_in_order(ir::LayerId layer, const ir::Behaviour& behaviour, std::uint64_t phase_key,
                                 const Turn& turn) {
  if (program_.layers[layer].crowd) {
    Crowd& crowd = world_.crowd(layer);
    crowd.take_turns(phase_key,
                     Lookahead(program_, world_.storage(), program_.functions[behaviour.function], layer, crowd.end()),
                     turn);
  } else {
    world_.actors(layer, behaviour).take_turns(phase_key, [turn](Word x, Word y, std::uint64_t key) {
      return turn(x, y, 0, key);
    });
  }
}

void Engine::take_turns(ir::LayerId layer, const ir::Behaviour& behaviour, std::uint64_t phase_key) {
  const ir::Layer& described = program_.layers[layer];
  const ir::Footprint& footprint = routines_.footprint(behaviour.function);
  if (program_.grid.open) {
    open_driver().take_turns(behaviour, phase_key, repeats_);
    return throw_if_failed();
  }
  if (described.crowd && !footprint.loaded.contains(described.crowd->first)) world_.crowd(layer).drop_index();
  if (world_.has_crowds()) world_.prepare_to_load(footprint.loaded);
  if (described.update == ir::Update::sync) {
    take_sync_turns(layer, behaviour, phase_key);
    return;
  }

  if (!routines_.turn(behaviour.function).compiled) {
    const Word actors = described.crowd ? world_.crowd(layer).end() - 1 : world_.actors(layer, behaviour).count();
    routines_.turn(behaviour.function, static_cast<double>(actors), repeats_);
  }
  const auto turn = [routine = routines_.turn(behaviour.function), frame = &frame_](Word x, Word y, Word slot,
                                                                                    std::uint64_t key) {
    routine.code(frame, x, y, slot, key, routine.context);
    return frame->failure.site == Failure::none && !frame->poll();
  };
  if (!footprint.services.contains(ir::Service::data)) {
    take_turns_in_order(layer, behaviour, phase_key, turn);
  } else {
    DataCollector collector(world_);
    take_turns_in_order(layer, behaviour, phase_key, [&](Word x, Word y, Word slot, std::uint64_t key) {
      collector.collect_if_due();
      return turn(x, y, slot, key);
    });
  }
  throw_if_failed();
  if (world_.has_crowds()) world_.tidy_crowds();
}

OpenDriver& Engine::open_driver() {
  if (!open_) open_ = std::make_shared<OpenDriver>(world_, plan_, options_, routines_, frame_);
  return *open_;
}

Word Engine::leap(Word step, Word count, const LayerKeys& keys) {
  return program_.grid.open ? open_driver().leap(count, repeats_) : leap_in_grid(step, count, keys);
}

std::string_view Engine::name() const {
  if (open_) return open_->name();
  return routines_.compiled_any() ? "native" : "reference";
}

double Engine::seconds_compiling() const { return open_ ? open_->seconds_compiling() : routines_.seconds_compiling(); }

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

Placer Engine::placer() {
  return {
      .expect =
          [this](ir::FunctionId birth, double newborns) {
            world_.prepare_to_load(routines_.footprint(birth).loaded);
            routines_.turn(birth, newborns, 1);
          },
      .bear =
          [this](ir::FunctionId birth, Cell cell, Word slot, std::uint64_t key) {
            const Routine<TurnCode>& routine = routines_.turn(birth);
            if (!frame_.poll()) routine.code(&frame_, cell.x, cell.y, slot, key, routine.context);
            throw_if_failed();
            if (!program_.grid.open) collect_data();
          },
      .bear_everywhere = [this](ir::FunctionId birth,
                                std::uint64_t first_key) { return bear_everywhere(birth, first_key); },
      .amount = [this](ir::FunctionId amount, std::uint64_t key) { return number_in(observe(amount, key)); },
  };
}

}  // namespace gridrule
