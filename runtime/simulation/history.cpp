#include "runtime/simulation/history.hpp"

#include <algorithm>
#include <chrono>

namespace gridrule {
namespace {

// Thinned out by age, more would not shorten a replay.
constexpr std::size_t most_marks = 64;
// Copying the world takes no more than one part in this many of the time.
constexpr double running_per_copying = 10;

template <class Work>
double seconds_for(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

History::History(Simulation& simulation, Schedule schedule, HistoryLimits limits)
    : simulation_(simulation), schedule_(std::move(schedule)), limits_(limits) {
  schedule_.run_until(simulation_, simulation_.step());
  mark();
}

void History::advance(std::int64_t steps) {
  try {
    if (steps > 0) run_towards(simulation_.step() + steps);
  } catch (const RunError&) {
    const std::int64_t reached = simulation_.step();
    try {
      go_back_to(reached);
    } catch (const RunError&) {
      // The step was counted before it failed, in `stop` or in an event.
      go_back_to(reached - 1);
    }
    throw;
  }
}

void History::perform(Deed deed) {
  try {
    seconds_since_mark_ += seconds_for([&] { deed(simulation_); });
  } catch (const RunError&) {
    go_back_to(simulation_.step());
    throw;
  }
  deeds_.push_back({simulation_.step(), std::move(deed)});
  ++deeds_done_;
}

void History::go_back_to(std::int64_t step) {
  step = std::max(step, first_step());
  std::erase_if(marks_, [&](const Mark& mark) { return mark.moment.step > step; });
  std::erase_if(deeds_, [&](const Done& done) { return done.step > step; });
  simulation_.restore(marks_.back().moment);
  schedule_ = marks_.back().schedule;
  deeds_done_ = marks_.back().deeds_done;
  seconds_since_mark_ = 0;
  for (; deeds_done_ < deeds_.size(); ++deeds_done_) {
    replay_to(deeds_[deeds_done_].step);
    deeds_[deeds_done_].deed(simulation_);
  }
  replay_to(step);
}

std::uint64_t History::bytes() const {
  std::uint64_t sum = 0;
  for (const Mark& mark : marks_) sum += mark.moment.world->bytes;
  return sum;
}

void History::run_towards(std::int64_t step) {
  seconds_since_mark_ += seconds_for([&] {
    if (simulation_.stopped()) simulation_.advance(1);
    schedule_.run_until(simulation_, step);
  });
  if (seconds_since_mark_ >= std::max(limits_.seconds_apart, seconds_to_mark_ * running_per_copying)) mark();
}

// Half of the way at a time, which leaves moments close behind for the next step back.
void History::replay_to(std::int64_t step) {
  while (simulation_.step() < step) run_towards(step - (step - simulation_.step()) / 2);
}

void History::mark() {
  seconds_since_mark_ = 0;
  if (!marks_.empty() && marks_.front().moment.world->bytes + marks_.back().moment.world->bytes > limits_.bytes) return;
  seconds_to_mark_ = seconds_for([&] { marks_.push_back({simulation_.moment(), schedule_, deeds_done_}); });
  while (marks_.size() > most_marks || (marks_.size() > 1 && bytes() > limits_.bytes)) thin_out();
}

// Drops the moment that leaves the smallest gap for its age, so that they lie closest together near the present.
void History::thin_out() {
  const auto step_of = [&](std::size_t index) { return static_cast<double>(marks_[index].moment.step); };
  const auto loss = [&](std::size_t index) {
    return (step_of(index + 1) - step_of(index - 1)) / (step_of(marks_.size() - 1) - step_of(index) + 1);
  };
  std::size_t least = 1;
  for (std::size_t index = 2; index + 1 < marks_.size(); ++index) {
    if (loss(index) < loss(least)) least = index;
  }
  marks_.erase(marks_.begin() + static_cast<std::ptrdiff_t>(least));
}

}  // namespace gridrule
