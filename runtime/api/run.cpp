#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "dsl/source/limits.hpp"
#include "dsl/source/text.hpp"
#include "dsl/syntax/json.hpp"
#include "runtime/api/internals.hpp"
#include "runtime/formats/saved.hpp"
#include "runtime/formats/snapshot.hpp"
#include "runtime/simulation/grid_text.hpp"
#include "runtime/support/machine.hpp"

namespace gridrule {
namespace {

SimulationOptions options_for(const RunOptions& given) {
  if (given.seed && (*given.seed < 0 || *given.seed > max_seed))
    refuse({}, fmt::format("a seed is from 0 to {}", max_seed));
  return {.seed = given.seed,
          .engine = {.choice = engine_named(flag_text("engine", given.engine)),
                     .threads = std::max(given.threads.value_or(support::usable_cores()), 1)},
          .max_memory = given.max_memory.value_or(default_max_memory()),
          .cancel = given.cancel != nullptr ? given.cancel : &never_cancelled};
}

Cell cell_in(const Simulation& simulation, std::int64_t x, std::int64_t y) {
  const bool open = simulation.program().grid.open;
  const Box cells = open ? Box{}.grown(max_position) : simulation.bounds();
  if (cells.holds({x, y})) return {x, y};
  refuse({}, open ? fmt::format("the cell {},{} is over {} cells from 0,0", x, y, max_position)
                  : fmt::format("the cell {},{} is not on the grid, which is {}x{}", x, y, cells.width, cells.height));
}

template <class T>
const T& entry_named(const Named<T>& entries, const std::string& name, const char* what) {
  std::vector<std::string> names(entries.size());
  std::transform(entries.begin(), entries.end(), names.begin(), [](const auto& entry) { return entry.first; });
  return entries[place_of_name(names, name, what)].second;
}

Occupant public_occupant(const Simulation& simulation, const Simulation::Shown& shown) {
  Occupant occupant{simulation.program().species[shown.species].name, simulation.glyph(shown), {}};
  for (const auto& [name, value] : simulation.fields(shown)) occupant.fields[name] = public_value(value);
  return occupant;
}

}  // namespace

EngineChoice engine_named(const Span& name) {
  const std::vector<std::string> names{"auto", "reference", "native", "hashlife"};
  const auto found = std::find(names.begin(), names.end(), name.source->text);
  if (found != names.end()) return static_cast<EngineChoice>(found - names.begin());
  refuse(name, "there is no such engine",
         did_you_mean(name.source->text, names, "use auto, reference, native or hashlife"));
}

Run Internals::run_of(const Model& model, SimulationOptions options) {
  options.engine.code_store = model.parts_->code;
  auto simulation = formats::start_or_resume(document(model), program(model), options);
  return Run(std::make_unique<Run::Parts>(Run::Parts{model, std::move(options), std::move(simulation)}));
}

Run::Run(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Run::Run(const Model& model, const RunOptions& options) : Run(Internals::run_of(model, options_for(options))) {}

Run::Run(const Model& model, const Run& other)
    : Run(std::make_unique<Parts>(Parts{model, other.parts_->options,
                                        std::make_unique<Simulation>(Internals::program(model), other.parts_->options,
                                                                     other.parts_->simulation->moment())})) {}

Run::Run(Run&& other) noexcept = default;
Run& Run::operator=(Run&& other) noexcept = default;
Run::~Run() = default;

void Run::advance(std::int64_t steps) {
  if (steps < 0) refuse({}, "a run cannot go back", "keep a branch or a snapshot of the earlier step");
  parts_->simulation->advance(steps);
}

void Run::set_param(const std::string& name, double value) { *this = Run(model().with_param(name, value), *this); }

void Run::set_param(const std::string& name, const std::string& expression) {
  *this = Run(model().with_param(name, expression), *this);
}

void Run::click(std::int64_t x, std::int64_t y) { parts_->simulation->click(cell_in(*parts_->simulation, x, y)); }

void Run::press(const std::string& key) { parts_->simulation->press("key " + key); }

void Run::put(std::int64_t x, std::int64_t y, const std::string& species) {
  Simulation& simulation = *parts_->simulation;
  Named<ir::SpeciesId> known;
  for (ir::SpeciesId id = ir::outside + 1; id < std::ssize(simulation.program().species); ++id)
    known.emplace_back(simulation.program().species[id].name, id);
  simulation.paint(cell_in(simulation, x, y), entry_named(known, species, "species"));
}

void Run::set_field(std::int64_t x, std::int64_t y, const std::string& field, double value) {
  set_field(x, y, field, fmt::format("{}", value));
}

void Run::set_field(std::int64_t x, std::int64_t y, const std::string& field, const std::string& json) {
  Simulation& simulation = *parts_->simulation;
  Diagnostics mistakes;
  const Data value = parse_json(make_source(field, json), mistakes);
  mistakes.throw_if_errors();
  // Layers come from the lowest, and a crowd from its newest.
  std::vector<Simulation::Shown> occupants = simulation.occupants_at(cell_in(simulation, x, y));
  const std::vector<ir::Species>& species = simulation.program().species;
  std::stable_sort(occupants.begin(), occupants.end(),
                   [&](const auto& a, const auto& b) { return species[a.species].layer > species[b.species].layer; });
  Named<std::pair<const ir::Variable*, formats::Place>> held;
  for (const Simulation::Shown& occupant : occupants) {
    for (const ir::Variable* variable : formats::fields_of(simulation.program(), occupant.species))
      held.push_back({variable->name, {variable, {occupant.cell, occupant.slot}}});
  }
  const auto& found = entry_named(held, field, "occupant in that cell with a field");
  simulation.change([&](World& world) { formats::store_value(world, *found.first, value, found.second); });
}

const Model& Run::model() const { return parts_->model; }
std::int64_t Run::step() const { return parts_->simulation->step(); }
std::int64_t Run::seed() const { return parts_->simulation->seed(); }
bool Run::stopped() const { return parts_->simulation->stopped(); }

Run::Area Run::bounds() const {
  const auto [left, top, width, height] = parts_->simulation->bounds();
  return {left, top, width, height};
}

Occupant Run::at(std::int64_t x, std::int64_t y) const {
  Simulation& simulation = *parts_->simulation;
  return public_occupant(simulation, simulation.shown_at(cell_in(simulation, x, y)));
}

std::vector<Occupant> Run::all_at(std::int64_t x, std::int64_t y) const {
  Simulation& simulation = *parts_->simulation;
  const std::vector<Simulation::Shown> shown = simulation.occupants_at(cell_in(simulation, x, y));
  std::vector<Occupant> all(shown.size());
  std::transform(shown.begin(), shown.end(), all.begin(),
                 [&](const auto& one) { return public_occupant(simulation, one); });
  return all;
}

std::int64_t Run::population(const std::string& species) const {
  const Count count = entry_named(parts_->simulation->populations(), species, "population of");
  if (count > std::numeric_limits<std::int64_t>::max())
    refuse({}, fmt::format("there are {} of {}, which is more than 64 bits count", count, in_quotes(species)));
  return static_cast<std::int64_t>(count);
}

Value Run::measure(const std::string& name) const {
  return public_value(parts_->simulation->measure(place_of_name(model().measures(), name, "measure")));
}

Value Run::global(const std::string& name) const {
  return public_value(entry_named(parts_->simulation->globals(), name, "global"));
}

std::string Run::grid() const {
  std::string text;
  write_grid_text(*parts_->simulation, [&](const std::string& row) { text += row; });
  return text;
}

std::string Run::hash() const { return parts_->simulation->hash(); }

std::string Run::snapshot() const {
  return formats::snapshot_text(Internals::document(model()), *parts_->simulation, formats::Notation::yaml);
}

}  // namespace gridrule
