#include "runtime/simulation/simulation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "dsl/check/check.hpp"
#include "dsl/document/read.hpp"
#include "dsl/source/limits.hpp"
#include "runtime/execute/code_store.hpp"
#include "runtime/execute/hashlife/driver.hpp"
#include "runtime/state/crowd.hpp"
#include "runtime/support/machine.hpp"

namespace gridrule {
namespace {

constexpr double seconds_between_polls = 0.1;

EngineOptions available(EngineOptions options) {
  if (has_native_engine()) return options;
  if (options.choice == EngineChoice::native && !is_built_with_backend())
    refuse({}, "this build has no native engine", "build with -DGRIDRULE_NATIVE=ON, which needs LLVM");
  options.choice = EngineChoice::reference;
  return options;
}

Plan plan_for(const ProgramPtr& program, const SimulationOptions& options) {
  const bool native = available(options.engine).choice != EngineChoice::reference;
  const auto& store = options.engine.code_store;
  return native && store ? store->plan_for(program) : make_plan(*program, native);
}

[[noreturn]] void throw_cancelled(const std::string& when) {
  throw Cancelled({.message = fmt::format("interrupted ({})", when), .severity = Severity::warning});
}

Diagnostic explain(const Failure& failure, const World& world, const std::string& when) {
  const ir::Program& program = world.program();
  if (failure.site == Failure::out_of_memory) {
    return {.message =
                fmt::format("the world outgrew the memory limit of {} ({})", size_text(world.budget().limit()), when),
            .hint = "curb what grows, or raise --max-memory",
            .code = DiagnosticCode::memory_limit};
  }
  Diagnostic diagnostic = program.failures[failure.site];
  const std::string number =
      std::isnan(failure.number) ? "nil" : ir::to_plain_text(ir::Datum::of_number(failure.number));
  if (const std::size_t at = diagnostic.message.rfind("{}"); at != std::string::npos)
    diagnostic.message.replace(at, 2, number);
  const std::string who =
      fmt::format(", cell {},{}, species {}", failure.x, failure.y, program.species[failure.species].name);
  diagnostic.message += fmt::format(" ({}{})", when, failure.species != ir::outside ? who : "");
  return diagnostic;
}

}  // namespace

std::uint64_t default_max_memory() { return support::usable_memory() / 2; }

std::int64_t draw_seed() { return std::random_device()() % 1'000'000'000; }

template <class Work>
decltype(auto) Simulation::explaining(std::string_view during, const Work& work) {
  try {
    return work();
  } catch (const FunctionFailed& failed) {
    const std::string when =
        during.empty() ? fmt::format("step {}", step_ + 1) : fmt::format("step {}, {}", step_, during);
    if (failed.failure.site == Failure::cancelled) throw_cancelled(when);
    throw RunError(explain(failed.failure, world_, when));
  }
}

template <class Work>
void Simulation::changing(Unfinished what, std::string_view during, const Work& work) {
  engine_.collect_data();
  unfinished_ = what;
  explaining(during, work);
  unfinished_ = Unfinished::nothing;
}

void Simulation::throw_if_cancelled() const {
  if (world_.cancel().load(std::memory_order_relaxed)) throw_cancelled(fmt::format("after step {}", step_));
}

bool Simulation::has_atomic_steps() const {
  const auto acts = [](const ir::Layer& layer) { return layer.turn.has_value(); };
  const auto acts_in_place = [&](const ir::Layer& layer) { return acts(layer) && layer.update != ir::Update::sync; };
  return !program_->each_step && std::ranges::count_if(program_->layers, acts) <= 1 &&
         std::ranges::none_of(program_->layers, acts_in_place);
}

Simulation::Simulation(const ProgramPtr& program, const SimulationOptions& options)
    : Simulation(program, options, plan_for(program, options)) {
  explaining("at the start", [this] { start(); });
}

Simulation::Simulation(const ProgramPtr& program, const SimulationOptions& options, const Moment& moment)
    : Simulation(program, options, plan_for(program, options)) {
  restore(moment);
}

Simulation::Simulation(const ProgramPtr& program, const SimulationOptions& options, const Saved& saved)
    : Simulation(program, options, plan_for(program, options)) {
  change(saved.fill);
  step_ = saved.step;
  events_in_step_ = saved.events_in_step;
  world_.storage().set_element(program_->step_column, 0, step_);
  stopped_ = saved.stopped && should_stop();  // With other params or rules, it may go on.
}

Simulation::Simulation(const ProgramPtr& program, const SimulationOptions& options, Plan plan)
    : program_(program),
      seed_(options.seed ? *options.seed : (program_->seed ? *program_->seed : draw_seed())),
      world_(*program_, plan.layout, options.max_memory, *options.cancel),
      engine_(world_, std::move(plan), available(options.engine)),
      hashlife_(hashlife::Driver::make(world_, engine_.plan(), options.engine.choice, options.engine.vectors)) {
  if (watches_for_change(*program_)) before_step_.emplace(world_);
}

Simulation::Moment Simulation::moment() const {
  return {std::make_shared<const WorldCopy>(program_, world_), seed_, step_, events_in_step_, stopped_};
}

void Simulation::restore(const Moment& moment) {
  moment.world->restore_into(world_);
  seed_ = moment.seed;
  step_ = moment.step;
  events_in_step_ = moment.events_in_step;
  stopped_ = moment.stopped;
  unfinished_ = Unfinished::nothing;
  world_.storage().set_element(program_->step_column, 0, step_);
}

void Simulation::paint(Cell cell, ir::SpeciesId species) {
  const ir::Placement one{.entries = {{.species = species}}, .rows = {{0}}, .left = cell.x, .top = cell.y};
  const std::uint64_t event_key = key(Phase::event, events_in_step_++);
  changing(Unfinished::event, "while painting", [&] { place(world_, one, engine_.placer(), event_key); });
}

void Simulation::change(const std::function<void(World&)>& store) {
  engine_.collect_data();
  store(world_);
  for (ir::LayerId id = 0; id < std::ssize(program_->layers); ++id) world_.rewritten(id);
}

std::vector<Simulation::Shown> Simulation::occupants_at(Cell cell) {
  std::vector<Shown> all;
  for (ir::LayerId id = 0; id < std::ssize(program_->layers); ++id) {
    const auto& crowd = program_->layers[id].crowd;
    const World::Occupant first = world_.occupant(id, cell);
    all.push_back({first.species, cell, first.slot});
    for (Word slot = first.slot; slot != 0 && (slot = world_.storage().element(crowd->next, slot)) != 0;) {
      all.push_back({static_cast<ir::SpeciesId>(world_.crowd(id).species(slot)), cell, slot});
    }
  }
  return all;
}

Named<ir::Datum> Simulation::fields(const Shown& occupant) const {
  const ir::Species& species = program_->species[occupant.species];
  Named<ir::Datum> all;
  for (const int index : species.fields) {
    const ir::Variable& field = program_->layers[species.layer].fields[index];
    all.emplace_back(field.name, value_of(world_, field, occupant.cell, occupant.slot));
  }
  return all;
}

std::uint64_t Simulation::key_at(std::int64_t step, Phase phase, std::uint64_t index) const {
  // A phase's own number is small, so it shares a word with the index.
  constexpr int phase_bits = 8;
  const std::uint64_t step_key = ir::child_key(ir::scramble(seed_), step);
  return ir::child_key(step_key, index << phase_bits | static_cast<std::uint64_t>(phase));
}

std::uint64_t Simulation::key_by_name(Phase phase, ir::FunctionId function) const {
  std::uint64_t named = key(phase);
  for (const unsigned char letter : program_->functions[function].name) named = ir::child_key(named, letter);
  return named;
}

void Simulation::start() {
  step_ = program_->first_step;
  world_.storage().set_element(program_->step_column, 0, step_);
  const ir::Program& program = *program_;
  world_.storage().set_element(program.changed_column, 0, 1);
  if (program.start_globals) engine_.run(*program.start_globals, key(Phase::globals));
  const Placer placer = engine_.placer();
  place_backgrounds(world_, placer, key(Phase::backgrounds));
  for (std::size_t i = 0; i < program.start.size(); ++i)
    place(world_, program.start[i], placer, key(Phase::placement, i));
  if (program.setup) engine_.run(*program.setup, key(Phase::setup));
}

void Simulation::take_step() {
  const ir::Program& program = *program_;
  if (before_step_) before_step_->remember(world_);
  ir::LayerId id = 0;
  for (const ir::Layer& layer : program.layers) {
    if (layer.turn && (!hashlife_ || only_turns() || !hashlife_->take_turn())) {
      // For a lone actor, making the key would be a good part of the step.
      const bool by_chance =
          layer.update == ir::Update::random || engine_.routines().footprint(layer.turn->function).draws;
      engine_.take_turns(id, *layer.turn, by_chance ? key(Phase::layer, id) : 0);
    }
    ++id;
  }
  if (program.each_step) engine_.run(*program.each_step, key(Phase::each_step));
  if (before_step_) world_.storage().set_element(program.changed_column, 0, before_step_->differs_from(world_) ? 1 : 0);
}

void Simulation::count_steps(std::int64_t taken) {
  step_ += taken;
  steps_expected_ -= static_cast<double>(taken);
  world_.storage().set_element(program_->step_column, 0, step_);
  events_in_step_ = 0;
}

bool Simulation::should_stop() {
  const auto& stop = program_->stop;
  return stop && explaining("in 'stop'", [&] { return engine_.observe(*stop, key(Phase::stop)).is_true(); });
}

void Simulation::advance(std::int64_t steps, Deadline deadline) {
  steps = std::min(steps, max_steps - step_);
  steps_expected_ = std::max(steps_expected_, static_cast<double>(steps));
  stopped_ = stopped_ && steps == 0;
  if (!keeps_deadlines()) return walk(steps);
  for (const std::int64_t last = step_ + steps; step_ < last;) {
    throw_if_cancelled();
    // A jump heeds only the clock.
    const bool must_pause = deadline == no_deadline && &world_.cancel() != &never_cancelled;
    const Deadline pause = must_pause ? seconds_from_now(seconds_between_polls) : deadline;
    const Word jumped = hashlife_->advance(last - step_, steps_expected_, pause, [this](Word some) { walk(some); });
    if (jumped > 0) count_steps(jumped);
    if (deadline != no_deadline && Clock::now() > deadline) return;
  }
}

void Simulation::walk(std::int64_t steps) {
  const LayerKeys keys = [this](Word step, ir::LayerId layer) { return key_at(step, Phase::layer, layer); };
  while (steps > 0 && !stopped_) {
    throw_if_cancelled();
    engine_.expect_repeats(steps_expected_);
    std::int64_t taken = only_turns() ? engine_.leap(step_, steps, keys) : 0;
    if (taken == 0) {
      changing(Unfinished::step, "", [this] { take_step(); });
      taken = 1;
    }
    count_steps(taken);
    steps -= taken;

    stopped_ = should_stop();
  }
  engine_.expect_repeats(1);
}

std::string_view Simulation::engine_name() const {
  return hashlife_ && hashlife_->took_most_steps() ? "hashlife" : engine_.name();
}

double Simulation::seconds_compiling() const {
  return engine_.seconds_compiling() + (hashlife_ ? hashlife_->seconds_compiling() : 0);
}

void Simulation::click(Cell cell) {
  const std::uint64_t event_key = key(Phase::event, events_in_step_++);
  // As with what is shown, a background counts only when nothing else is there.
  for (const bool backgrounds : {false, true}) {
    for (auto id = static_cast<ir::LayerId>(program_->layers.size() - 1); id >= 0; --id) {
      const ir::Layer& layer = program_->layers[id];
      const auto answer = layer.events.find("click");
      if (answer == layer.events.end()) continue;
      const World::Occupant occupant = world_.occupant(id, cell);
      if ((occupant.species == layer.background) != backgrounds ||
          std::ranges::count(answer->second.actors, occupant.species) == 0)
        continue;
      changing(Unfinished::event, "on a click",
               [&] { engine_.run(answer->second.function, event_key, cell, occupant.slot); });
      return;
    }
  }
}

void Simulation::press(const std::string& event) {
  const std::uint64_t event_key = key(Phase::event, events_in_step_++);
  for (ir::LayerId id = 0; id < std::ssize(program_->layers); ++id) {
    const auto& events = program_->layers[id].events;
    const auto answer = events.find(event);
    if (answer != events.end())
      changing(Unfinished::event, "on a key",
               [&] { engine_.take_turns(id, answer->second, ir::child_key(event_key, id)); });
  }
}

Box Simulation::bounds() const {
  return world_.plane() != nullptr ? world_.plane()->bounds() : Box{0, 0, program_->grid.width, program_->grid.height};
}

Named<Count> Simulation::populations() {
  Named<Count> all;
  const OpenPlane* plane = world_.plane();
  for (const ir::SpeciesId species : program_->counted_species()) {
    all.emplace_back(program_->species[species].name,
                     plane != nullptr ? plane->population(species) : world_.population(species));
  }
  return all;
}

Named<ir::Datum> Simulation::globals() const {
  Named<ir::Datum> all;
  for (const ir::Variable& global : program_->globals) all.emplace_back(global.name, value_of(world_, global));
  return all;
}

ir::Datum Simulation::measure(std::size_t index) {
  const ir::FunctionId function = program_->measures[index].function;
  return explaining("in a measure", [&] { return engine_.observe(function, key_by_name(Phase::measure, function)); });
}

Named<ir::Datum> Simulation::measures() {
  Named<ir::Datum> all;
  std::uint64_t bytes = 0;
  for (std::size_t index = 0; index < program_->measures.size(); ++index) {
    bytes += all.emplace_back(program_->measures[index].name, measure(index)).second.bytes();
    if (!world_.budget().allows(2 * bytes))
      throw RunError(explain({.site = Failure::out_of_memory}, world_, fmt::format("step {}, in a measure", step_)));
  }
  return all;
}

std::vector<Simulation::Note> Simulation::take_notes() {
  std::vector<Note> notes;
  for (ir::Datum& pair : engine_.take_notes()) {
    notes.push_back(
        {&program_->trace_points[static_cast<std::size_t>(pair.items[0].number)], std::move(pair.items[1])});
  }
  return notes;
}

Simulation::Shown Simulation::shown_at(Cell cell) {
  for (auto id = static_cast<ir::LayerId>(program_->layers.size() - 1);; --id) {
    const World::Occupant occupant = world_.occupant(id, cell);
    if (id == 0 || occupant.species != program_->layers[id].background) return {occupant.species, cell, occupant.slot};
  }
}

const std::string& Simulation::glyph(const Shown& shown) const {
  const ir::Species& species = program_->species[shown.species];
  if (!species.glyph_column) return species.glyphs[0];
  return species.glyphs[species.glyph_index(word_at(world_, *species.glyph_column, shown.cell, shown.slot))];
}

ir::Datum Simulation::look(const ir::Look& how, const Shown& shown) {
  if (how.fixed) return *how.fixed;
  const ir::FunctionId function = how.function;
  const std::uint64_t cell_key = cell_key_in(program_->grid, key_by_name(Phase::look, function), shown.cell);
  return explaining("while drawing", [&] { return engine_.observe(function, cell_key, shown.cell, shown.slot); });
}

std::optional<std::string> Simulation::display(const Shown& shown) {
  const auto& how = program_->species[shown.species].display;
  return how ? std::optional(look(*how, shown).text) : std::nullopt;
}

std::optional<ir::Colour> Simulation::colour(const Shown& shown) {
  const auto& how = program_->species[shown.species].colour;
  const ir::Datum rgb = how ? look(*how, shown) : ir::Datum{};
  return rgb.kind == ir::Datum::Kind::number ? std::optional(static_cast<ir::Colour>(rgb.number)) : std::nullopt;
}

std::vector<double> Simulation::colours(ir::SpeciesId species, std::span<const Cell> cells) {
  const ir::FunctionId function = program_->species[species].colour.value().function;
  return explaining("while drawing",
                    [&] { return engine_.observe_numbers(function, key_by_name(Phase::look, function), cells); });
}

ir::Datum evaluate(const std::string& rule, const std::string& context, const SimulationOptions& options) {
  const Expr record = document::read_constant(make_source("--context", context));
  const Expr expression = document::read_expression(make_source("<rule>", rule), check::operator_names());
  return Simulation(std::make_shared<const ir::Program>(check::compile_expression(expression, record)), options)
      .measure(0);
}

}  // namespace gridrule
