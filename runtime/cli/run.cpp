// `gridrule run`, without the viewer.
#include <fmt/format.h>

#include <algorithm>
#include <csignal>

#include "dsl/source/limits.hpp"
#include "runtime/cli/console.hpp"
#include "runtime/cli/progress.hpp"
#include "runtime/cli/shared_flags.hpp"
#include "runtime/cli/summary.hpp"
#include "runtime/simulation/schedule.hpp"

namespace gridrule::cli {
namespace {

constexpr std::int64_t default_steps = 100;
// Steps are taken in stretches of about this long, between which progress is shown and Ctrl-C is noticed.
constexpr double seconds_for_a_stretch = 0.02;

volatile std::sig_atomic_t interrupt_requested = 0;

// The first Ctrl-C lets the step finish; a second ends the program at once.
void catch_interrupt() {
  std::signal(SIGINT, [](int signal) {
    interrupt_requested = 1;
    std::signal(signal, SIG_DFL);
  });
}

struct RunFlags {
  WorldFlags world;
  EngineFlags engine;
  std::optional<std::string> steps;
  std::optional<std::string> every;
  std::optional<std::string> print;
  std::vector<std::string> events;
};

enum class Print : std::uint8_t { grid, summary, none };

Print read_print(const std::optional<std::string>& flag) {
  if (!flag || flag == "grid") return Print::grid;
  if (flag == "summary") return Print::summary;
  if (flag == "none") return Print::none;
  refuse(flag_text("--print", *flag), "--print takes grid, summary or none",
         did_you_mean(*flag, {"grid", "summary", "none"}));
}

std::vector<ScheduledEvent> read_events(const RunFlags& flags, const ir::Program& program, std::int64_t steps) {
  std::vector<ScheduledEvent> events;
  for (const std::string& text : flags.events) {
    const ScheduledEvent& event = events.emplace_back(read_event(flag_text("--event", text), program));
    if (const auto warning = unanswered(event, program)) report(*warning);
    if (event.step > steps)
      report({event.span, fmt::format("this event comes after the last step, {}", steps), {}, {}, Severity::warning});
  }
  return events;
}

class Printer {
 public:
  Printer(Simulation& simulation, Print what, double seconds_loading)
      : simulation_(simulation),
        what_(what),
        compiled_while_loading_(compiling()),
        loading_(seconds_loading - compiling()) {}

  void print_once() {
    if (printed_step_ == simulation_.step()) return;
    if (what_ == Print::summary) {
      print(summary_of(simulation_,
                       {loading_, compiling(), running_.seconds() - (compiling() - compiled_while_loading_)}) +
            "\n");
    } else if (what_ == Print::grid) {
      if (printed_step_) print("\n");
      for (Word y = 0; y < simulation_.program().grid.height; ++y) print(simulation_.row_text(y) + "\n");
    }
    printed_step_ = simulation_.step();
  }

 private:
  [[nodiscard]] double compiling() const { return simulation_.engine().routines().seconds_compiling(); }

  Simulation& simulation_;
  Print what_;
  double compiled_while_loading_;
  double loading_;
  Stopwatch running_;
  std::optional<std::int64_t> printed_step_;
};

ExitStatus run(const RunFlags& flags) {
  const Stopwatch loading;
  const SimulationOptions options = flags.engine.read();
  const Print what = read_print(flags.print);
  const std::int64_t every =
      flags.every ? read_whole_number(flag_text("--every", *flags.every), "the interval", 1, max_steps) : 0;
  const ProgramPtr program = compile(flags.world.read());
  report(program->warnings);
  const std::int64_t steps =
      flags.steps ? read_whole_number(flag_text("--steps", *flags.steps), "the number of steps", 0, max_steps)
                  : program->steps.value_or(default_steps);
  Schedule schedule(read_events(flags, *program, steps));

  Simulation simulation(program, options);
  if (!options.seed && !program->seed && what != Print::summary) note(fmt::format("seed {}\n", simulation.seed()));
  Printer printer(simulation, what, loading.seconds());
  Progress progress(steps);
  catch_interrupt();
  simulation.expect_steps(steps);
  schedule.run_until(simulation, 0);
  for (std::int64_t stretch = 1; simulation.step() < steps && !simulation.stopped() && interrupt_requested == 0;) {
    const std::int64_t to_next_print = every > 0 ? every - simulation.step() % every : max_steps;
    if (to_next_print == every) {
      progress.clear();
      printer.print_once();
    }
    const Stopwatch taken;
    schedule.run_until(simulation, std::min(steps, simulation.step() + std::min(stretch, to_next_print)));
    stretch = taken.seconds() < seconds_for_a_stretch ? std::min(stretch, to_next_print) * 2
                                                      : std::max<std::int64_t>(stretch / 2, 1);
    progress.update(simulation.step());
  }
  progress.clear();
  printer.print_once();
  return interrupt_requested != 0 ? interrupted : success;
}

}  // namespace

Action run_command(Arguments& arguments) {
  const auto flags = std::make_shared<RunFlags>();
  arguments.text("--steps", "N", flags->steps, "Steps to take; default: the file's, else 100");
  flags->world.declare(arguments);
  arguments.texts("--event", "EVENT", flags->events, "STEP:click:X,Y or STEP:key:NAME; repeatable");
  arguments.text("--print", "WHAT", flags->print, "grid (the default), summary or none");
  arguments.text("--every", "N", flags->every, "Print the first step, each Nth and the last");
  flags->engine.declare(arguments);
  return [flags] { return run(*flags); };
}

}  // namespace gridrule::cli
