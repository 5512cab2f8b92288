#include "runtime/simulation/simulation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "dsl/check/check.hpp"
#include "dsl/document/read.hpp"
#include "dsl/source/limits.hpp"
#include "runtime/state/crowd.hpp"
#include "runtime/support/machine.hpp"

namespace gridrule {
namespace {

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

[[noreturn]] void throw_explained(const Failure& failure, const World& world, const std::string& when) {
  if (failure.site != Failure::cancelled) throw RunError(explain(failure, world, when));
  throw Cancelled({.message = fmt::format("interrupted ({})", when), .severity = Severity::warning});
}

}  // namespace

std::uint64_t default_max_memory() { return support::usable_memory() / 2; }

std::int64_t draw_seed() { return std::random_device()() % 1'000'000'000; }

template <class Work>
decltype(auto) Simulation::explaining(std::string_view during, const Work& work) {
  try {
    return work();
  } catch (const FunctionFailed& failed) {
    throw_explained(failed.failure, world_, fmt::format("step {}, {}", step(), during));
  }
}

template <class Work>
void Simulation::changing(Unfinished what, std::string_view during, const Work& work) {
  stepper_.engine().collect_data();
  unfinished_ = what;
  explaining(during, work);
  unfinished_ = Unfinished::nothing;
}

Simulation::Simulation(const ProgramPtr& program, const SimulationOptions& options)
    : Simulation(program, options, plan_for(program, options.engine)) {
  explaining("at the start", [this] { stepper_.start(); });
}

Simulation::Simulation(const ProgramPtr& program, const SimulationOptions& options, const Moment& moment)
    : Simulation(program, options, plan_for(program, options.engine)) {
  restore(moment);
}

Simulation::Simulation(const ProgramPtr& program, const SimulationOptions& options, const Saved& saved)
    : Simulation(program, options, plan_for(program, options.engine)) {
  change(saved.fill);
  RunPosition position{seed(), saved.step, saved.events_in_step};
  stepper_.resume_at(position);
  // With other params or rules, it may go on.
  position.stopped = saved.stopped && explaining("in 'stop'", [this] { return stepper_.should_stop(); });
  stepper_.resume_at(position);
}

Simulation::Simulation(const ProgramPtr& program, const SimulationOptions& options, Plan plan)
    : program_(program),
      world_(*program_, plan.layout, options.max_memory, *options.cancel),
      stepper_(world_, std::move(plan), options.engine,
               options.seed ? *options.seed : (program_->seed ? *program_->seed : draw_seed())) {}

Simulation::Moment Simulation::moment() const {
  return {std::make_shared<const WorldCopy>(program_, world_), seed(), step(), events_in_step(), stopped()};
}

void Simulation::restore(const Moment& moment) {
  moment.world->restore_into(world_);
  stepper_.resume_at({moment.seed, moment.step, moment.events_in_step, moment.stopped});
  unfinished_ = Unfinished::nothing;
}

void Simulation::paint(Cell cell, ir::SpeciesId species) {
  const ir::Placement one{.entries = {{.species = species}}, .rows = {{0}}, .left = cell.x, .top = cell.y};
  const std::uint64_t event_key = stepper_.next_event_key();
  changing(Unfinished::event, "while painting", [&] { place(world_, one, stepper_.placer(), event_key); });
}

void Simulation::change(const std::function<void(World&)>& store) {
  stepper_.engine().collect_data();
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

void Simulation::advance(std::int64_t steps, Deadline deadline) {
  const std::int64_t first = step();
  try {
    stepper_.advance(steps, deadline);
  } catch (const StepFailed& failed) {
    using Where = StepFailed::Where;
    if (failed.where == Where::between_steps)
      throw_explained(failed.failure, world_, fmt::format("after step {}", step()));
    unfinished_ = failed.where == Where::in_step ? Unfinished::step : Unfinished::nothing;
    throw_explained(failed.failure, world_,
                    failed.where == Where::in_step ? fmt::format("step {}", step() + 1)
                                                   : fmt::format("step {}, in 'stop'", step()));
  }
  if (step() > first) unfinished_ = Unfinished::nothing;
}

void Simulation::click(Cell cell) {
  const std::uint64_t event_key = stepper_.next_event_key();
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
               [&] { stepper_.engine().run(answer->second.function, event_key, cell, occupant.slot); });
      return;
    }
  }
}

void Simulation::press(const std::string& event) {
  const std::uint64_t event_key = stepper_.next_event_key();
  for (ir::LayerId id = 0; id < std::ssize(program_->layers); ++id) {
    const auto& events = program_->layers[id].events;
    const auto answer = events.find(event);
    if (answer != events.end())
      changing(Unfinished::event, "on a key",
               [&] { stepper_.take_turns(id, answer->second, ir::child_key(event_key, id)); });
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
  return explaining("in a measure", [&] {
    return stepper_.engine().observe(function, stepper_.key_by_name(Phase::measure, function));
  });
}

Named<ir::Datum> Simulation::measures() {
  Named<ir::Datum> all;
  std::uint64_t bytes = 0;
  for (std::size_t index = 0; index < program_->measures.size(); ++index) {
    bytes += all.emplace_back(program_->measures[index].name, measure(index)).second.bytes();
    if (!world_.budget().allows(2 * bytes))
      throw RunError(explain({.site = Failure::out_of_memory}, world_, fmt::format("step {}, in a measure", step())));
  }
  return all;
}

std::vector<Simulation::Note> Simulation::take_notes() {
  std::vector<Note> notes;
  for (ir::Datum& pair : stepper_.engine().take_notes()) {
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
  const std::uint64_t cell_key = cell_key_in(program_->grid, stepper_.key_by_name(Phase::look, function), shown.cell);
  return explaining("while drawing",
                    [&] { return stepper_.engine().observe(function, cell_key, shown.cell, shown.slot); });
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
  return explaining("while drawing", [&] {
    return stepper_.engine().observe_numbers(function, stepper_.key_by_name(Phase::look, function), cells);
  });
}

ir::Datum evaluate(const std::string& rule, const std::string& context, const SimulationOptions& options) {
  const Expr record = document::read_constant(make_source("--context", context));
  const Expr expression = document::read_expression(make_source("<rule>", rule), check::operator_names());
  return Simulation(std::make_shared<const ir::Program>(check::compile_expression(expression, record)), options)
      .measure(0);
}

}  // namespace gridrule
