// `gridrule sweep`.
#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "dsl/source/text.hpp"
#include "runtime/cli/console.hpp"
#include "runtime/cli/output_flags.hpp"
#include "runtime/cli/progress.hpp"
#include "runtime/cli/step_flags.hpp"
#include "runtime/inspect/checking.hpp"
#include "runtime/support/interrupt.hpp"
#include "runtime/sweep/cluster.hpp"
#include "runtime/sweep/summary.hpp"
#include "runtime/sweep/worker_pool.hpp"

namespace gridrule::cli {
namespace {

using namespace std::chrono_literals;

struct SweepFlags {
  WorldFlags world;
  StepFlags steps;
  EngineFlags engine;
  std::vector<std::string> vary;
  std::optional<std::string> replicates;
  std::optional<std::string> out;
  std::optional<std::string> chart;
  bool force = false;
};

sweep::Experiment read_experiment(const SweepFlags& flags, Diagnostics& warnings) {
  std::vector<sweep::Varied> varied;
  for (const std::string& text : flags.vary) {
    const document::Name& name = varied.emplace_back(flag_text("--vary", text), warnings).name();
    const auto sets_it = [&](const std::string& setting) { return setting.starts_with(name.text + "="); };
    if (std::ranges::any_of(flags.world.overrides.params, sets_it))
      refuse(name.span, in_quotes(name.text) + " is both set and varied", "remove its --set");
  }
  const std::int64_t replicates = read_whole_number(flag_text("--replicates", flags.replicates.value_or("1")),
                                                    "the number of replicates", 1, sweep::max_runs);
  sweep::Experiment experiment{Model(flags.world.read(flags.engine.read()), replicates), std::move(varied), replicates};
  const ir::Program& program = experiment.model.program();
  for (const Diagnostic& warning : program.warnings) warnings.add(warning);
  const Recording recording = flags.steps.read(experiment.model);
  experiment.first_step = recording.first;
  experiment.last_step = recording.last;
  experiment.every = recording.every;
  experiment.events = read_events(flags.steps.events, program, recording.first, recording.last, warnings);
  experiment.check(warnings);
  return experiment;
}

// Ranks are usually started one to a core.
RunOptions read_options(const SweepFlags& flags, bool among_ranks) {
  RunOptions options = flags.engine.read();
  if (among_ranks && !flags.engine.threads) options.threads = 1;
  return options;
}

void run_all(const sweep::Experiment& experiment, const sweep::Table& table, const RunOptions& options,
             sweep::Head& head, sweep::Results& results) {
  const std::int64_t runs = experiment.runs();
  const auto workers =
      static_cast<int>(std::clamp<std::int64_t>(runs - results.runs_done(), 1, options.threads.value()));
  sweep::Dispatcher dispatcher(results, runs, std::int64_t{workers} * head.size());
  Progress progress(runs, "run", dispatcher.runs_done());
  head.begin(results.seed(), table.mark());
  bool others_work = head.size() > 1;
  const auto attend = [&] {
    others_work = head.serve(dispatcher);
    if (support::interrupt_requested()) dispatcher.end();
    if (dispatcher.has_ended()) support::cancel_flag() = true;
    progress.update(dispatcher.runs_done());
  };
  const std::thread::id own_thread = std::this_thread::get_id();
  sweep::WorkerPool pool(experiment, table, options, workers, support::cancel_flag(),
                         [&](const sweep::Report& report, std::string_view rows) {
                           if (std::this_thread::get_id() == own_thread)
                             attend();  // The pool got no thread of its own.
                           return dispatcher.exchange(report, rows);
                         });
  for (bool own_work = true; others_work || own_work; attend()) {
    const auto pause = others_work ? 500us : 20'000us;
    if (own_work) {
      own_work = !pool.wait_for(pause);
    } else {
      std::this_thread::sleep_for(pause);
    }
  }
}

ExitStatus conclude(const sweep::Results& results, std::int64_t runs, bool can_go_on) {
  if (results.runs_failed() > 0) {
    report({.message = fmt::format("{} of {} runs failed; the first was {}", results.runs_failed(), results.runs_done(),
                                   results.first_failure()),
            .hint = "the 'error' column has each message; 'gridrule run' with a row's --seed and --set shows more"});
  }
  if (results.runs_done() == runs) return results.runs_failed() > 0 ? rule_failed : success;
  note(fmt::format("interrupted after {} of {} runs{}\n", results.runs_done(), runs,
                   can_go_on ? "; the same command goes on from there" : ""));
  return interrupted;
}

ExitStatus lead(const SweepFlags& flags, sweep::Ranks* ranks) {
  sweep::Head head(ranks);
  if (ranks != nullptr && flags.world.world == "-")
    refuse({}, "only one rank could read a world from standard input", "save it in a file that all can read");
  RunOptions options = read_options(flags, ranks != nullptr);
  Diagnostics warnings;
  const sweep::Experiment experiment = read_experiment(flags, warnings);
  check_table_and_chart(flags.out, flags.chart, flags.world, experiment.model.document());
  check_state(experiment.model, options);
  report(warnings.sorted());

  const sweep::Table table(experiment);
  std::optional<sweep::Summary> summary;
  if (flags.chart) summary.emplace(experiment, table);
  const std::optional<std::int64_t> seed = options.seed ? options.seed : experiment.model.program().seed;
  sweep::Results results(
      experiment, table,
      {.path = flags.out, .start_again = flags.force, .seed = seed, .watcher = [&](const sweep::Row& row) {
         if (summary) summary->add(row);
       }});
  support::catch_interrupts();
  options.seed = results.seed();
  if (!seed) note(fmt::format("seed {}\n", results.seed()));
  const std::int64_t runs = experiment.runs();
  if (results.runs_done() > 0)
    note(fmt::format("'{}' already has {} of {} runs\n", printable(*flags.out), results.runs_done(), runs));

  run_all(experiment, table, options, head, results);
  results.close();
  if (summary) output::write_whole(*flags.chart, summary->svg());
  return conclude(results, runs, flags.out && !flags.force);
}

ExitStatus run_sweep(const SweepFlags& flags) {
  support::exit_on_interrupts(interrupted);
  const std::unique_ptr<sweep::Ranks> ranks = sweep::join_ranks();
  if (!ranks || ranks->own() == 0) return lead(flags, ranks.get());
  support::catch_interrupts();
  sweep::work_for_head(*ranks, [&] {
    Diagnostics said_by_rank_0;
    return std::pair(read_experiment(flags, said_by_rank_0), read_options(flags, true));
  });
  return success;
}

}  // namespace

Action sweep_command(Arguments& arguments) {
  const auto flags = std::make_shared<SweepFlags>();
  arguments.texts("--vary", "NAME=VALUES", flags->vary, "A param and its values, A,B,C or LO:HI:STEP; repeatable");
  arguments.text("--replicates", "N", flags->replicates,
                 "Runs of each combination, each with its own seed; default: 1");
  arguments.text("--out", "FILE.csv", flags->out,
                 "The table, which is resumed if unfinished; default: standard output");
  arguments.toggle("--force", flags->force, "Replace that file, whatever it holds");
  arguments.text("--chart", "FILE.svg", flags->chart, "Draw mean and spread against one param, or heat maps for two");
  flags->steps.declare(arguments, "Record the first step and each Nth, besides the last");
  flags->world.declare(arguments);
  flags->engine.declare(arguments);
  return [flags] { return run_sweep(*flags); };
}

}  // namespace gridrule::cli
