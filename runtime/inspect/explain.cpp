#include "runtime/inspect/explain.hpp"

#include <fmt/format.h>

#include <array>

#include "dsl/check/check.hpp"
#include "dsl/ir/print.hpp"
#include "dsl/source/text.hpp"
#include "runtime/execute/hashlife/fitness.hpp"

namespace gridrule {
namespace {

using Kind = ir::TracePoint::Kind;

std::string shortened(const std::string& text) {
  constexpr std::size_t most_glyphs = 70;
  const auto glyphs = split_glyphs(text);
  return printable(glyphs.size() <= most_glyphs ? text
                                                : text.substr(0, glyphs[most_glyphs].data() - text.data()) + "...");
}

std::string value_text(const ir::Datum& value) {
  if (value.kind == ir::Datum::Kind::nil) return "nil";
  if (value.kind != ir::Datum::Kind::list) return shortened(ir::to_plain_text(value));
  std::string items;
  for (const ir::Datum& item : value.items) items += (items.empty() ? "" : " ") + value_text(item);
  return "[" + shortened(items) + "]";
}

std::string_view strategy_text(Strategy strategy) {
  switch (strategy) {
    case Strategy::idle: return "nothing to run: no species here has rules";
    case Strategy::turns: return "turns: one actor after another";
    case Strategy::scalar: return "scalar: one cell after another";
    case Strategy::lanes: return "vector lanes: many cells an instruction";
    case Strategy::planes: break;
  }
  return "bit planes: a circuit over hundreds of cells an instruction";
}

std::string hashlife_text(const ir::Program& program, EngineChoice engine) {
  if (const auto obstacle = hashlife::fitness_of(program).obstacle) return "cannot run it: " + printable(*obstacle);
  if (engine == EngineChoice::hashlife) return "runs it";
  if (engine != EngineChoice::automatic) return "could run it";
  if (program.each_step || program.stop || watches_for_change(program))
    return "could run it, but only a step at a time, as something happens between steps";
  return "takes over a long run wherever it proves quicker";
}

std::string line_for(const Simulation::Note& note) {
  const ir::TracePoint& point = *note.point;
  const std::string place =
      point.span.source ? fmt::format("{}:{}", printable(point.span.source->name), position_of(point.span).line) : "";
  switch (point.kind) {
    case Kind::turn: return fmt::format("\n{}, on the layer {}", value_text(note.value), printable(point.text));
    case Kind::field: return fmt::format("  has {} = {}", printable(point.text), value_text(note.value));
    case Kind::neighbour:
      return fmt::format("  sees {} at {}", value_text(note.value.items[1]), value_text(note.value.items[0]));
    case Kind::let: return fmt::format("  let {} = {}", printable(point.text), value_text(note.value));
    case Kind::rule: return fmt::format("  {} ({})", printable(point.text), place);
    case Kind::value: return "    " + describe_value(note);
    case Kind::fired: return "    it fires";
    case Kind::impossible: return "        which was impossible";
    case Kind::action: break;
  }
  std::string text = "      " + printable(point.text);
  for (const ir::Datum& argument : note.value.items) text += " " + value_text(argument);
  return fmt::format("{} ({})", text, place);
}

}  // namespace

std::string describe_value(const Simulation::Note& note) {
  return fmt::format("{} = {}", shortened(note.point->text), value_text(note.value));
}

std::string explain_layers(const ir::Program& program, const RunOptions& options) {
  const EngineChoice engine = engine_named(options.engine);
  constexpr std::array<std::string_view, 4> updates{"sync", "scan", "scan-up", "random"};
  const bool native = has_native_engine() && engine != EngineChoice::reference;
  const Plan plan = make_plan(program, native);
  std::string text;
  for (std::size_t id = 0; id < program.layers.size(); ++id) {
    const ir::Layer& layer = program.layers[id];
    const LayerPlan& chosen = plan.layers[id];
    text += fmt::format("layer {} ({}{})\n", printable(layer.name), updates.at(static_cast<std::size_t>(layer.update)),
                        layer.crowd ? ", many to a cell" : "");
    if (chosen.strategy != Strategy::idle) {
      const bool at_once = engine == EngineChoice::native;
      text += fmt::format(
          "  engine: {}\n",
          !native ? "reference"
                  : (at_once ? "native" : "native, once the run is long enough to repay compiling; else reference"));
    }
    text += fmt::format("  shape: {}\n", strategy_text(chosen.strategy));
    if (program.grid.open && native && layer.turn) {
      constexpr std::array<std::string_view, 4> batchings{"cell by cell, by the reference engine", "", "in tiles",
                                                          "in blocks"};
      const bool timeless = is_timeless(program, program.functions[layer.turn->function].footprint);
      text += fmt::format("  on the open plane: {}{}\n", batchings.at(static_cast<std::size_t>(plan.batching)),
                          timeless ? "" : "; still cells take their turns too");
    }
    if (chosen.summed) text += "  wide counts: running sums, carried from row to row\n";
    if (chosen.strategy == Strategy::turns)
      text += "  not in planes or lanes: those need 'update: sync', where no turn waits for another\n";
    for (std::size_t i = 0; i < chosen.obstacles.size(); ++i) {
      text += fmt::format("  not in {}: {}\n", i == 0 ? "bit planes" : "vector lanes", printable(chosen.obstacles[i]));
    }
  }
  return text + fmt::format("Hashlife {}\n", hashlife_text(program, engine));
}

std::string explain_code(const ir::Program& program) {
  std::string text;
  for (const ir::Function& function : program.functions)
    text += (text.empty() ? "" : "\n") + ir::to_text(program, function);
  return text;
}

std::string explain_cell(const Run& run, Cell cell) {
  const auto traced = std::make_shared<const ir::Program>(
      check::compile(run.model().document(), {.traced_cell = std::array<Word, 2>{cell.x, cell.y}}));
  Simulation copy(traced, {.engine = {.choice = EngineChoice::reference}, .max_memory = run.observer().memory_limit()},
                  run.observer().moment());
  copy.schedule({});
  std::string failure;
  try {
    copy.advance(1);
  } catch (const RunError& error) {
    failure = std::string("\nThe step stops with an error:\n") + error.what();
  }
  std::string text = fmt::format("cell {},{} in step {}, with seed {}\n", cell.x, cell.y, run.step() + 1, run.seed());
  const std::vector<Simulation::Note> notes = copy.take_notes();
  for (const Simulation::Note& note : notes) text += line_for(note) + "\n";
  if (notes.empty()) {
    text += "\nNobody takes a turn there. After the step it holds:\n";
    for (const Simulation::Shown& occupant : copy.occupants_at(cell))
      text += fmt::format("  {}\n", printable(traced->species[occupant.species].name));
  }
  return text + failure;
}

}  // namespace gridrule
