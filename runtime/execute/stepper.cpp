#include "runtime/execute/stepper.hpp"

#include <algorithm>
#include <utility>

#include "dsl/ir/random.hpp"
#include "dsl/source/limits.hpp"
#include "runtime/execute/agents/agents.hpp"
#include "runtime/execute/rows/rows.hpp"
#include "runtime/execute/tiles/plain_step.hpp"

namespace gridrule {
namespace {

constexpr double seconds_between_polls = 0.1;

std::uint64_t key_at(std::int64_t seed, std::int64_t step, Phase phase, std::uint64_t index) {
  // A phase's own number is small, so it shares a word with the index.
  constexpr int phase_bits = 8;
  const std::uint64_t step_key = ir::child_key(ir::scramble(seed), step);
  return ir::child_key(step_key, index << phase_bits | static_cast<std::uint64_t>(phase));
}

template <class Work>
void locating(StepFailed::Where where, const Work& work) {
  try {
    work();
  } catch (const FunctionFailed& failed) {
    throw StepFailed(failed.failure, where);
  }
}

}  // namespace

Stepper::Stepper(World& world, Plan plan, const EngineOptions& options, std::int64_t seed)
    : world_(world),
      program_(world.program()),
      engine_(world, std::move(plan), options),
      watches_(watches_for_change(program_)),
      only_turns_(!program_.each_step && !program_.stop && !watches_),
      policy_(
          engine_, [this](Word step, ir::LayerId layer) { return key_at(at_.seed, step, Phase::layer, layer); },
          !only_turns_),
      at_{.seed = seed} {
  const TakeTurns sync = program_.grid.open ? take_plain_step : take_sync_turns;
  for (const ir::Layer& layer : program_.layers)
    take_turns_.push_back(layer.update == ir::Update::sync ? sync : take_agent_turns);
}

Placer Stepper::placer() { return make_placer(engine_); }

void Stepper::resume_at(const RunPosition& position) {
  at_ = position;
  world_.storage().set_element(program_.step_column, 0, at_.step);
}

void Stepper::throw_if_cancelled() const {
  if (world_.cancel().load(std::memory_order_relaxed))
    throw StepFailed({.site = Failure::cancelled}, StepFailed::Where::between_steps);
}

bool Stepper::should_stop() { return program_.stop && engine_.observe(*program_.stop, key(Phase::stop)).is_true(); }

std::uint64_t Stepper::key(Phase phase, std::uint64_t index) const { return key_at(at_.seed, at_.step, phase, index); }

bool Stepper::has_atomic_steps() const {
  const auto acts = [](const ir::Layer& layer) { return layer.turn.has_value(); };
  const auto acts_in_place = [&](const ir::Layer& layer) { return acts(layer) && layer.update != ir::Update::sync; };
  return !program_.each_step && std::ranges::count_if(program_.layers, acts) <= 1 &&
         std::ranges::none_of(program_.layers, acts_in_place);
}

std::uint64_t Stepper::key_by_name(Phase phase, ir::FunctionId function) const {
  std::uint64_t named = key(phase);
  for (const unsigned char letter : program_.functions[function].name) named = ir::child_key(named, letter);
  return named;
}

void Stepper::start() {
  at_.step = program_.first_step;
  world_.storage().set_element(program_.step_column, 0, at_.step);
  world_.storage().set_element(program_.changed_column, 0, 1);
  if (program_.start_globals) engine_.run(*program_.start_globals, key(Phase::globals));
  const Placer placer = make_placer(engine_);
  place_backgrounds(world_, placer, key(Phase::backgrounds));
  for (std::size_t i = 0; i < program_.start.size(); ++i)
    place(world_, program_.start[i], placer, key(Phase::placement, i));
  if (program_.setup) engine_.run(*program_.setup, key(Phase::setup));
}

void Stepper::take_step() {
  if (policy_.take_turns(1) == 0) {
    ir::LayerId id = 0;
    for (const ir::Layer& layer : program_.layers) {
      if (layer.turn) {
        // For a lone actor, making the key would be a good part of the step.
        const bool by_chance =
            layer.update == ir::Update::random || engine_.routines().footprint(layer.turn->function).draws;
        take_turns(id, *layer.turn, by_chance ? key(Phase::layer, id) : 0);
      }
      ++id;
    }
  }
  if (program_.each_step) engine_.run(*program_.each_step, key(Phase::each_step));
}

void Stepper::take_watched_step() {
  const std::vector<Word> globals = global_words(world_);
  world_.domain().remember();
  take_step();
  const bool changed = global_words(world_) != globals || world_.domain().has_changed();
  world_.storage().set_element(program_.changed_column, 0, changed ? 1 : 0);
}

void Stepper::count_steps(std::int64_t taken) {
  at_.step += taken;
  steps_expected_ -= static_cast<double>(taken);
  world_.storage().set_element(program_.step_column, 0, at_.step);
  at_.events_in_step = 0;
}

void Stepper::advance(std::int64_t steps, Deadline deadline) {
  steps = std::min(steps, max_steps - at_.step);
  steps_expected_ = std::max(steps_expected_, static_cast<double>(steps));
  at_.stopped = at_.stopped && steps == 0;
  if (!keeps_deadlines()) return walk(steps);
  for (const std::int64_t last = at_.step + steps; at_.step < last;) {
    throw_if_cancelled();
    // A jump heeds only the clock.
    const bool must_pause = deadline == no_deadline && &world_.cancel() != &never_cancelled;
    const Deadline pause = must_pause ? seconds_from_now(seconds_between_polls) : deadline;
    const Word jumped =
        policy_.jump_or_walk(last - at_.step, steps_expected_, pause, [this](Word some) { walk(some); });
    if (jumped > 0) count_steps(jumped);
    if (deadline != no_deadline && Clock::now() > deadline) return;
  }
}

void Stepper::walk(std::int64_t steps) {
  while (steps > 0 && !at_.stopped) {
    throw_if_cancelled();
    engine_.expect_repeats(steps_expected_);
    std::int64_t taken = only_turns_ && steps > 1 ? policy_.take_turns(steps) : 0;
    if (taken == 0) {
      engine_.collect_data();
      locating(StepFailed::Where::in_step, [this] { watches_ ? take_watched_step() : take_step(); });
      taken = 1;
    }
    count_steps(taken);
    steps -= taken;

    locating(StepFailed::Where::in_stop, [this] { at_.stopped = should_stop(); });
  }
  engine_.expect_repeats(1);
}

}  // namespace gridrule
