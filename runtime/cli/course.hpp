// A simulation with its events, which can go back to the last whole step when one is cut short.
#pragma once

#include <cstdint>
#include <optional>

#include "runtime/api/internals.hpp"
#include "runtime/cli/progress.hpp"
#include "runtime/simulation/schedule.hpp"

namespace gridrule::cli {

class Course {
 public:
  Course(const Model& model, SimulationOptions options, Schedule schedule);

  // Undoing a step may replace it.
  [[nodiscard]] Simulation& simulation() { return Internals::simulation(run_.value()); }
  void run_until(std::int64_t step, Deadline deadline = no_deadline) {
    schedule_.run_until(simulation(), step, deadline);
  }
  // Now and then it keeps a copy of the world, so that going back stays short however long the run.
  void keep_bearings();
  // After a RunError. Steps cost no copy, so the way back is to take them again.
  void undo_failed_step();
  // The same after Cancelled, and about how long that would now take.
  void undo_cancelled_step();
  [[nodiscard]] double seconds_to_undo() const { return has_atomic_steps_ ? 0 : since_kept_.seconds(); }

 private:
  void go_back();

  Stopwatch since_kept_;  // First, since without a copy the way back begins with the setup.
  std::optional<Run> run_;
  SimulationOptions options_;
  Schedule schedule_;
  std::optional<Simulation::Moment> kept_;
  Schedule kept_schedule_;
  bool has_atomic_steps_;
  double seconds_copying_;
  double seconds_when_asked_ = 0;
};

}  // namespace gridrule::cli
