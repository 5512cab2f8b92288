// `gridrule explain`.
#include "runtime/inspect/explain.hpp"

#include "dsl/source/limits.hpp"
#include "runtime/cli/console.hpp"
#include "runtime/cli/shared_flags.hpp"

namespace gridrule::cli {
namespace {

struct ExplainFlags {
  WorldFlags world;
  EngineFlags engine;
  std::optional<std::string> cell;
  std::optional<std::string> steps;
  bool ir = false;
};

ExitStatus explain(const ExplainFlags& flags) {
  const RunOptions options = flags.engine.read();
  const Model model(flags.world.read(options));
  const ir::Program& program = model.program();
  report(program.warnings);
  if (flags.steps && !flags.cell) refuse({}, "--steps says when to trace a cell", "add --cell X,Y");
  if (flags.ir) print(explain_code(program));
  if (!flags.ir && !flags.cell) print(explain_layers(program, options));
  if (!flags.cell) return success;

  const Cell cell = read_cell(flag_text("--cell", *flags.cell), program.grid);
  const std::int64_t steps =
      flags.steps ? read_whole_number(flag_text("--steps", *flags.steps), "the number of steps", 0, max_steps) : 0;
  Run run(model, options);
  run.advance(steps);
  print(explain_cell(run, cell));
  return success;
}

}  // namespace

Action explain_command(Arguments& arguments) {
  const auto flags = std::make_shared<ExplainFlags>();
  arguments.text("--cell", "X,Y", flags->cell, "Trace this cell's next turn");
  arguments.text("--steps", "N", flags->steps, "With --cell: the steps to take first; default 0");
  arguments.toggle("--ir", flags->ir, "Print the compiled form");
  flags->world.declare(arguments);
  flags->engine.declare(arguments);
  return [flags] { return explain(*flags); };
}

}  // namespace gridrule::cli
