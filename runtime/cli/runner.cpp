#include "runtime/cli/runner.hpp"

#include <algorithm>
#include <limits>

#include "dsl/source/limits.hpp"
#include "runtime/cli/console.hpp"
#include "runtime/cli/summary.hpp"
#include "runtime/simulation/grid_text.hpp"
#include "runtime/simulation/pacer.hpp"
#include "runtime/support/interrupt.hpp"

namespace gridrule::cli {
namespace {

constexpr double seconds_between_upkeep = 0.1;
// After an interrupt. With the way back to the last whole step, they come to under a second.
constexpr double seconds_for_the_step = 0.2;
constexpr double seconds_for_last_records = 0.4;
constexpr double never = std::numeric_limits<double>::infinity();

class Printer {
 public:
  Printer(Course& course, Print what, double seconds_loading)
      : course_(course), what_(what), compiled_while_loading_(compiling()), loading_(seconds_loading - compiling()) {}

  [[nodiscard]] bool is_silent() const { return what_ == Print::none; }

  void print_once() {
    Simulation& simulation = course_.simulation();
    if (printed_step_ == simulation.step()) return;
    if (what_ == Print::summary) {
      print(summary_of(simulation,
                       {loading_, compiling(), running_.seconds() - (compiling() - compiled_while_loading_)}) +
            "\n");
    } else if (what_ == Print::grid) {
      if (printed_step_) print("\n");
      write_grid_text(simulation, [](const std::string& row) { print(row); });
    }
    printed_step_ = simulation.step();
  }

 private:
  [[nodiscard]] double compiling() const { return course_.simulation().seconds_compiling(); }

  Course& course_;
  Print what_;
  double compiled_while_loading_;
  double loading_;
  Stopwatch running_;
  std::optional<std::int64_t> printed_step_;
};

std::int64_t next_multiple(std::int64_t step, std::int64_t of) { return step + of - step % of; }

// Takes the steps, pausing only where something is to be printed or recorded.
class Runner {
 public:
  Runner(Course& course, const Recording& recording, Printer& printer, Outputs& outputs)
      : course_(course),
        recording_(recording),
        printer_(printer),
        outputs_(outputs),
        pause_every_(recording.every.value_or(outputs.any(Outputs::When::each_record) ? 1 : max_steps)),
        progress_(recording.last - recording.first) {}

  ExitStatus run() {
    try {
      take_steps();
    } catch (const Cancelled&) {
      support::cancel_after(never);
      if (has_results()) course_.undo_cancelled_step();
    } catch (const RunError& error) {
      return end_after(error.diagnostic());
    } catch (const std::bad_alloc&) {
      return end_after({.message = "the machine has no more memory to give", .hint = "curb what grows"});
    } catch (const OutputClosed&) {
      return finish();
    } catch (const InputError&) {
      finish();
      throw;
    }
    const ExitStatus status = finish();
    if (status != rule_failed) printer_.print_once();
    return status;
  }

 private:
  [[nodiscard]] bool has_results() const { return !outputs_.empty() || !printer_.is_silent(); }

  ExitStatus finish() {
    progress_.clear();
    support::cancel_after(seconds_for_last_records);
    outputs_.finish(course_.simulation());
    return support::interrupt_requested() && outputs_.status() == success ? interrupted : outputs_.status();
  }

  ExitStatus end_after(const Diagnostic& failure) {
    progress_.clear();
    outputs_.fail(failure, rule_failed);
    support::cancel_after(never);
    if (!outputs_.empty()) course_.undo_failed_step();
    return finish();
  }

  void take_steps() {
    const Simulation& simulation = course_.simulation();
    const bool only_for_files = !outputs_.empty() && printer_.is_silent();
    course_.simulation().expect_steps(recording_.last - recording_.first);
    prepare_for_interrupt();
    course_.run_until(recording_.first);
    prepare_for_interrupt();
    while (simulation.step() < recording_.last && !simulation.stopped() && !support::interrupt_requested()) {
      pause();
      if (outputs_.ends_run() || (only_for_files && outputs_.empty())) return;
      take_stretch(std::min({recording_.last, next_multiple(simulation.step(), pause_every_),
                             next_multiple(simulation.step(), recording_.checkpoint.value_or(max_steps))}));
    }
  }

  void pause() {
    Simulation& simulation = course_.simulation();
    if (simulation.step() == recording_.first || simulation.step() % pause_every_ == 0) {
      outputs_.record(simulation);
      if (recording_.every && !printer_.is_silent()) {
        progress_.clear();
        printer_.print_once();
      }
    }
    if (recording_.checkpoint && simulation.step() % *recording_.checkpoint == 0) outputs_.checkpoint(simulation);
    if (since_upkeep_.seconds() < seconds_between_upkeep) return;
    since_upkeep_ = {};
    progress_.update(simulation.step() - recording_.first);
    outputs_.flush();
    prepare_for_interrupt();
  }

  // A step may go on for as long as undoing it would take.
  void prepare_for_interrupt() {
    if (support::interrupt_requested()) return;
    if (has_results()) course_.keep_bearings();
    support::cancel_after(std::max(seconds_for_the_step, has_results() ? course_.seconds_to_undo() : 0));
  }

  void take_stretch(std::int64_t at_most_until) {
    const std::int64_t from = course_.simulation().step();
    const auto run_until = [this](std::int64_t step, Deadline deadline) { course_.run_until(step, deadline); };
    while (course_.simulation().step() == from && !support::interrupt_requested())
      pacer_.take_stretch(course_.simulation(), at_most_until, run_until);
  }

  Course& course_;
  Recording recording_;
  Printer& printer_;
  Outputs& outputs_;
  std::int64_t pause_every_;
  Progress progress_;
  Stopwatch since_upkeep_;
  Pacer pacer_;
};

}  // namespace

ExitStatus run_course(Course& course, const Recording& recording, const Printing& printing, Outputs& outputs) {
  Printer printer(course, printing.what, printing.seconds_loading);
  return Runner(course, recording, printer, outputs).run();
}

}  // namespace gridrule::cli
