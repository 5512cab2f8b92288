#include "runtime/cli/course.hpp"

#include <algorithm>
#include <utility>

namespace gridrule::cli {
namespace {

constexpr double least_seconds_between_copies = 10;
constexpr double most_share_copying = 0.005;

bool fails(const std::function<void()>& work) {
  try {
    work();
    return false;
  } catch (const RunError&) {
    return true;
  }
}

}  // namespace

Course::Course(std::unique_ptr<Simulation> simulation, Schedule schedule, Begin again)
    : simulation_(std::move(simulation)),
      schedule_(std::move(schedule)),
      again_(std::move(again)),
      kept_schedule_(schedule_) {}

void Course::keep_bearings() {
  if (since_kept_.seconds() < std::max(least_seconds_between_copies, seconds_copying_ / most_share_copying)) return;
  const Budget& budget = simulation_->world().budget();
  if (!budget.allows(budget.limit() / 2)) return;
  since_kept_ = {};
  kept_.reset();
  kept_ = simulation_->moment();
  kept_schedule_ = schedule_;
  seconds_copying_ = since_kept_.seconds();
}

void Course::go_back() {
  if (kept_) {
    simulation_->restore(*kept_);
  } else {
    simulation_.reset();
    simulation_ = again_();
  }
  schedule_ = kept_schedule_;
}

void Course::undo_failed_step() {
  const std::int64_t step = simulation_->step();
  go_back();
  if (!fails([&] { run_until(step); })) return;
  // The step itself was whole. What failed is an event after it, which is now left out, or `stop`, which did no harm.
  go_back();
  if (simulation_->step() == step) return;
  run_until(step - 1);
  fails([&] { simulation_->advance(1); });
}

}  // namespace gridrule::cli
