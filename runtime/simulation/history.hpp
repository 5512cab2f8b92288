// Running a simulation so that it can go back: moments are kept now and then, and the steps between them replayed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "runtime/simulation/schedule.hpp"

namespace gridrule {

struct HistoryLimits {
  // For all moments together. The first is kept whatever its size.
  std::uint64_t bytes = std::uint64_t{256} << 20;
  // Of running between two moments, which is how long a step back may take.
  double seconds_apart = 0.05;
};

// Where a rule fails, the simulation is put back to its last good state before the RunError is passed on.
class History {
 public:
  // A click, a key or a stroke of paint.
  using Deed = std::function<void(Simulation&)>;

  // It begins where the simulation is, once the events that are due have fired.
  History(Simulation& simulation, Schedule schedule, HistoryLimits limits = {});

  // Fewer steps, if `stop` comes to hold. A world that has stopped goes on.
  void advance(std::int64_t steps);
  void perform(Deed deed);
  // To the state in which that step was left, or the first if it is earlier. Later deeds are forgotten.
  void go_back_to(std::int64_t step);

  [[nodiscard]] std::int64_t first_step() const { return marks_.front().moment.step; }
  [[nodiscard]] const Schedule& schedule() const { return schedule_; }
  [[nodiscard]] std::uint64_t bytes() const;

 private:
  struct Done {
    std::int64_t step = 0;
    Deed deed;
  };
  struct Mark {
    Simulation::Moment moment;
    Schedule schedule;
    std::size_t deeds_done = 0;
  };

  void run_towards(std::int64_t step);
  void replay_to(std::int64_t step);
  void mark();
  void thin_out();

  Simulation& simulation_;
  Schedule schedule_;
  HistoryLimits limits_;
  std::vector<Mark> marks_;
  std::vector<Done> deeds_;
  std::size_t deeds_done_ = 0;  // Fewer than all only during a replay.
  double seconds_since_mark_ = 0;
  double seconds_to_mark_ = 0;
};

}  // namespace gridrule
