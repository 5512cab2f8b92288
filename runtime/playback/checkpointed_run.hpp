// A run that can go back: checkpoints are kept now and then, and the steps after them taken again.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "runtime/api/include/gridrule/gridrule.hpp"

namespace gridrule {

struct CheckpointPolicy {
  // Else only the latest is kept, and before there is one, the way back is to start again.
  bool keeps_past = true;
  // For all of them together. The first of a kept past is made whatever its size.
  std::uint64_t bytes = std::uint64_t{256} << 20;
  // Of running between two, which is how long going back may take.
  double seconds_apart = 0.05;
  // The most of the time that copying may take. A large world is copied less often.
  double share = 0.1;
};

class CheckpointedRun {
 public:
  // A click, a key or a stroke of paint.
  using Edit = std::function<void(Run&)>;

  CheckpointedRun(Run run, const CheckpointPolicy& policy, double seconds_to_start = 0);

  [[nodiscard]] const Run& run() const { return run_; }
  void expect_steps(std::int64_t steps) { run_.expect_steps(steps); }
  // As Run::advance. After a RunError, the run is as that left it.
  void advance(std::int64_t steps, double seconds = Run::no_time_limit);
  // One that fails is undone.
  void perform(Edit edit);

  // To the state in which that step was left, or the first if it is earlier. Later edits are forgotten.
  void go_back_to(std::int64_t step);
  // After a RunError: to the last step that was whole, with its events and its `stop`.
  void undo_to_last_good_step();
  // The same for a run that goes no further: a step counts even if an event or `stop` then failed.
  void undo_to_last_whole_step();

  [[nodiscard]] std::int64_t first_step() const { return first_step_; }
  [[nodiscard]] std::uint64_t bytes() const;
  [[nodiscard]] double seconds_to_go_back() const { return seconds_since_kept_; }

 private:
  struct Performed {
    std::int64_t step = 0;
    Edit edit;
  };
  struct Kept {
    Run::Checkpoint checkpoint;
    std::size_t edits_done = 0;
  };

  void replay_to(std::int64_t step);
  void keep();
  void thin_out();

  Run run_;
  CheckpointPolicy policy_;
  std::int64_t first_step_;
  std::vector<Kept> kept_;
  std::vector<Performed> edits_;
  std::size_t edits_done_ = 0;  // Fewer than all only during a replay.
  double seconds_since_kept_;
  double seconds_to_keep_;
};

}  // namespace gridrule
