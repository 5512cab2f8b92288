#include "runtime/cli/course.hpp"

#include <algorithm>
#include <utility>

namespace gridrule::cli {
namespace {

// How often the world is copied, and the most of a run's time that this may take.
struct Copying {
  double seconds_between = 0;
  double share = 0;
};
// Atomic steps are undone only after a failure. Others must be undone within a second of an interrupt.
constexpr Copying for_failures{10, 0.005};
constexpr Copying for_interrupts{0.2, 0.02};
// A step so slow is likely to be the one that an interrupt cuts short.
constexpr double most_share_of_one_stretch = 0.1;
constexpr double seconds_to_copy_a_byte = 0.5e-9;

}  // namespace

Course::Course(const Model& model, SimulationOptions options, Schedule schedule)
    : run_(Internals::run_of(model, options)),
      options_(std::move(options)),
      schedule_(std::move(schedule)),
      kept_schedule_(schedule_),
      has_atomic_steps_(simulation().has_atomic_steps()),
      seconds_copying_(seconds_to_copy_a_byte *
                       static_cast<double>(options_.max_memory - simulation().world().budget().left())) {
  options_.seed = run_->seed();
}

void Course::keep_bearings() {
  const Copying copying = has_atomic_steps_ ? for_failures : for_interrupts;
  const double seconds = since_kept_.seconds();
  const double stretch = seconds - std::exchange(seconds_when_asked_, seconds);
  if (seconds < copying.seconds_between ||
      seconds_copying_ > std::max(seconds * copying.share, stretch * most_share_of_one_stretch))
    return;
  const Budget& budget = simulation().world().budget();
  if (!budget.allows(budget.limit() / 2)) return;
  since_kept_ = {};
  kept_.reset();
  kept_ = simulation().moment();
  kept_schedule_ = schedule_;
  seconds_when_asked_ = seconds_copying_ = since_kept_.seconds();
}

void Course::go_back() {
  if (kept_) {
    simulation().restore(*kept_);
  } else {
    const Model model = run_.value().model();
    run_.reset();  // Both might not fit in memory.
    run_ = Internals::run_of(model, options_);
  }
  schedule_ = kept_schedule_;
}

void Course::undo_failed_step() {
  const std::int64_t step = simulation().step();
  const bool in_an_event = simulation().unfinished() == Simulation::Unfinished::event;
  go_back();
  try {
    if (!in_an_event) return run_until(step);
    // The step itself was whole, and the events after it are left out.
    if (simulation().step() == step) return;
    run_until(step - 1);
    simulation().advance(1);
  } catch (const RunError&) {
    return;  // What failed was `stop`, which did no harm.
  }
}

void Course::undo_cancelled_step() {
  const Simulation::Unfinished unfinished = simulation().unfinished();
  if (unfinished == Simulation::Unfinished::event || (unfinished == Simulation::Unfinished::step && !has_atomic_steps_))
    undo_failed_step();
}

}  // namespace gridrule::cli
