#include "runtime/sweep/crew.hpp"

#include <algorithm>
#include <system_error>
#include <thread>
#include <utility>

#include "runtime/execute/plan/code_store.hpp"
#include "runtime/formats/snapshot.hpp"
#include "runtime/simulation/pacer.hpp"
#include "runtime/simulation/schedule.hpp"
#include "runtime/support/machine.hpp"

namespace gridrule::sweep {
namespace {

using namespace std::chrono_literals;

// Long enough to hide a message's round trip, and short enough for Ctrl-C. Batches take about as long.
constexpr auto time_between_reports = 50ms;
constexpr std::size_t most_bytes_in_a_report = 1 << 20;
constexpr std::int64_t most_runs_in_a_batch = 4096;

struct Dismissed : std::exception {};

}  // namespace

class Crew::Worker {
 public:
  explicit Worker(Crew& crew) : crew_(crew), experiment_(crew.experiment_), options_(crew.options_) {
    options_.engine.threads = std::max(options_.engine.threads / crew.workers_, 1);
  }

  void work() {
    try {
      for (std::int64_t wanted = 1;;) {
        const Order order = report(wanted);
        if (order.runs == 0) {
          std::this_thread::sleep_for(time_between_reports);
          continue;
        }
        const Clock::time_point began = Clock::now();
        report_.batch = order.first_run;
        for (std::int64_t run = order.first_run; run < order.first_run + order.runs; ++run) do_run(run);
        const bool was_quick = Clock::now() - began < time_between_reports / 2;
        wanted = std::clamp<std::int64_t>(was_quick ? order.runs * 2 : order.runs / 2, 1, most_runs_in_a_batch);
      }
    } catch (const Dismissed&) {
      if (!fault_) return;
    } catch (...) {
      fault_ = std::current_exception();
    }
    crew_.cancel_ = true;
    std::rethrow_exception(fault_);
  }

 private:
  Order report(std::int64_t runs_wanted) {
    report_.runs_wanted = runs_wanted;
    report_.cancelled = crew_.cancel_;
    Order order{.ends = true};
    try {
      order = crew_.exchange_(report_, rows_);
    } catch (...) {
      fault_ = std::current_exception();  // It must not be taken for a failure of the run.
    }
    if (order.ends) throw Dismissed();
    report_ = {.batch = runs_wanted > 0 ? Report::no_batch : report_.batch};
    rows_.clear();
    last_report_ = Clock::now();
    return order;
  }

  void report_if_due() {
    if (rows_.size() > most_bytes_in_a_report || Clock::now() - last_report_ > time_between_reports) report(0);
  }

  void do_run(std::int64_t run) {
    report_if_due();
    if (const std::int64_t combination = run / experiment_.replicates; combination != combination_) {
      combination_ = combination;
      values_ = experiment_.values(run);
      program_.reset();
      pacer_ = {};
    }
    options_.seed = seed_of_run(*crew_.options_.seed, run);
    lead_ = Table::lead(run, *options_.seed, values_);
    recorded_step_.reset();
    std::optional<Diagnostic> failure = attempt<std::shared_lock>(crew_.options_.max_memory / crew_.workers_);
    if (failure && crew_.workers_ > 1 && failure->code == DiagnosticCode::memory_limit)
      failure = attempt<std::unique_lock>(crew_.options_.max_memory);
    if (failure) rows_ += crew_.table_.failed_row(lead_, step_reached_, *failure);
    ++report_.runs_done;
  }

  template <template <class> class Lock>
  std::optional<Diagnostic> attempt(std::uint64_t memory) {
    std::unique_lock place_in_queue(crew_.queue_for_memory_);
    const Lock<std::shared_mutex> held(crew_.memory_);
    place_in_queue.unlock();
    options_.max_memory = memory;
    std::unique_ptr<Simulation> simulation;
    std::optional<Diagnostic> failure;
    try {
      if (!program_) program_ = experiment_.program_with(values_);
      simulation = formats::start_or_resume(experiment_.document, program_, options_);
      take_steps(*simulation);
    } catch (const Cancelled&) {
      report(0);  // With the runs that came before.
      throw Dismissed();
    } catch (const RunError& error) {
      failure = error.diagnostic();
    } catch (const InputError& error) {
      const std::vector<Diagnostic>& all = error.diagnostics();
      failure = *std::ranges::min_element(all, {}, &Diagnostic::severity);
    }
    step_reached_ = simulation ? simulation->step() : experiment_.first_step;
    return failure;
  }

  // A param may have changed the size, and a click must still lie on the grid.
  [[nodiscard]] Schedule schedule() const {
    std::vector<ScheduledEvent> events = experiment_.events;
    for (ScheduledEvent& event : events) event = read_event(event.span, *program_);
    return Schedule(std::move(events));
  }

  void take_steps(Simulation& simulation) {
    const std::int64_t last = experiment_.last_step;
    const std::optional<std::int64_t> every = experiment_.every;
    Schedule events = schedule();
    simulation.expect_steps(last - simulation.step());
    events.run_until(simulation, simulation.step());
    while (simulation.step() < last && !simulation.stopped()) {
      const std::int64_t step = simulation.step();
      if (every && (step == experiment_.first_step || step % *every == 0)) record(simulation);
      report_if_due();
      const std::int64_t pause = every ? std::min(last, step + *every - step % *every) : last;
      pacer_.take_stretch(simulation, pause, [&](std::int64_t until, Deadline deadline) {
        events.run_until(simulation, until, deadline);
      });
    }
    record(simulation);
  }

  void record(Simulation& simulation) {
    // A second attempt passes the steps that the first recorded.
    if (recorded_step_ >= simulation.step()) return;
    rows_ += crew_.table_.row(lead_, simulation);
    recorded_step_ = simulation.step();
  }

  Crew& crew_;
  const Experiment& experiment_;
  SimulationOptions options_;
  Report report_;
  std::string rows_;
  Clock::time_point last_report_;
  std::exception_ptr fault_;

  std::int64_t combination_ = -1;
  std::vector<Expr> values_;
  ProgramPtr program_;
  Pacer pacer_;

  output::CsvLine lead_;
  std::optional<std::int64_t> recorded_step_;
  std::int64_t step_reached_ = 0;
};

Crew::Crew(const Experiment& experiment, const Table& table, const SimulationOptions& options, int workers,
           CancelFlag& cancel, Exchange exchange)
    : experiment_(experiment),
      table_(table),
      options_(options),
      workers_(support::threads_that_fit(workers)),
      cancel_(cancel),
      exchange_(std::move(exchange)) {
  options_.engine.code_store = std::make_shared<CodeStore>(static_cast<double>(experiment.replicates));
  options_.cancel = &cancel;
  const auto work = [this] { Worker(*this).work(); };
  try {
    while (std::ssize(threads_) < workers_) threads_.push_back(std::async(std::launch::async, work));
  } catch (const std::system_error&) {
    if (threads_.empty()) threads_.push_back(std::async(std::launch::deferred, work));
  }
}

bool Crew::wait_for(std::chrono::microseconds time) {
  const Clock::time_point until = Clock::now() + time;
  const auto has_ended = [until](const auto& thread) {
    return thread.wait_until(until) != std::future_status::timeout;
  };
  if (!std::ranges::all_of(threads_, has_ended)) return false;
  for (std::future<void>& thread : std::exchange(threads_, {})) thread.get();
  return true;
}

}  // namespace gridrule::sweep
