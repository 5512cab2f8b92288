#include "runtime/simulation/checking.hpp"

#include <algorithm>
#include <memory>

#include "runtime/simulation/simulation.hpp"

namespace gridrule {
namespace {

// An editor checks at every save, so a trial must be quick.
constexpr Word most_cells_tried = 1 << 20;
constexpr std::uint64_t trial_memory = 64 << 20;

bool only_offers(const document::Document& file) {
  const document::Settings& world = file.world;
  const bool sets_up_world = world.size || world.edges || world.layer_defaults.update ||
                             world.layer_defaults.background || !file.layers.empty() || !file.start.empty();
  const bool runs = !file.setup.empty() || !file.each_step.empty() || file.stop || !file.measures.empty() ||
                    !file.tests.empty() || file.state;
  // Species alone, or with what another library defines, are a small world.
  const auto is_own = [&](const auto& entry) { return entry.name.span.source == file.source; };
  const bool offers = std::ranges::any_of(file.functions, is_own) || (file.species.empty() && !file.params.empty());
  return offers && !sets_up_world && !runs;
}

}  // namespace

bool is_sound_library(document::Document document) {
  if (!only_offers(document) || Diagnostics().attempt([&] { compile(document); })) return false;
  // The world that uses it chooses the order of turns, and may bring the only species.
  document.world.layer_defaults.update = document::Update::scan;
  if (document.species.empty()) document.species.push_back({.name = {"a world's species"}, .glyph = "?"});
  compile(document);
  return true;
}

void try_start(const document::Document& document) {
  const auto program = std::make_shared<ir::Program>(*compile(document));
  program->setup.reset();
  if (program->grid.cells() > most_cells_tried) {
    // Shares can be judged on any grid; what else is placed depends on the size.
    std::erase_if(program->start,
                  [](const ir::Placement& placement) { return placement.kind != ir::Placement::Kind::fill; });
    program->grid.width = program->grid.height = 1;
  }
  SimulationOptions options{.seed = program->seed.value_or(0), .max_memory = trial_memory};
  options.engine.choice = EngineChoice::reference;
  options.engine.threads = 1;
  Diagnostics found;
  try {
    found.attempt([&] { const Simulation trial(program, options); });
  } catch (const RunError& error) {
    found.add(error.diagnostic());
  }
  for (const Diagnostic& failure : found.sorted()) {
    // A run has more memory than a trial.
    if (failure.hint.find("--max-memory") == std::string::npos) throw InputError({failure});
  }
}

}  // namespace gridrule
