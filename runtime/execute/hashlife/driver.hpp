// Shares a world's steps between Hashlife and the other engines.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "runtime/execute/deadline.hpp"
#include "runtime/execute/hashlife/wager.hpp"
#include "runtime/execute/plan.hpp"
#include "runtime/execute/routines.hpp"
#include "runtime/state/world.hpp"

namespace gridrule::hashlife {

class Jumper;
struct Progress;

class Driver {
 public:
  // Null if Hashlife has no part in the run. Throws InputError if it is the choice, and cannot run the world.
  static std::unique_ptr<Driver> make(World& world, const Plan& plan, EngineChoice choice, Vectors vectors);

  Driver(World& world, const Plan& plan, bool forced, Vectors vectors);
  Driver(const Driver&) = delete;
  Driver& operator=(const Driver&) = delete;
  ~Driver();

  // Takes some of the steps, by itself or by calling `walk`. Gives how many it took by itself. Only past the deadline
  // may it do neither.
  Word advance(Word steps, double steps_to_go, Deadline deadline, const std::function<void(Word)>& walk);
  // For a world in which something happens between steps. False if this turn is left to another engine.
  bool take_turn();

  [[nodiscard]] bool took_most_steps() const { return forced_ || jumped_ > walked_; }
  [[nodiscard]] double seconds_compiling() const;

 private:
  Jumper& jumper();
  Progress jump(Word steps, Deadline deadline);
  Progress jump_on_wager(Word steps, double steps_to_go, Deadline deadline);
  void take_walk(Word steps, Deadline deadline, const std::function<void(Word)>& walk);
  [[nodiscard]] Wager::Extent extent(double steps_to_go) const;

  World& world_;
  const Plan& plan_;
  bool forced_;
  Vectors vectors_;
  std::unique_ptr<Jumper> jumper_;  // Made when it is first needed.
  std::optional<Wager> wager_;
  Word walk_length_ = 1;
  Word detour_ = 0;  // Steps to walk before Hashlife, which was stuck, is tried again.
  Word last_detour_ = 0;
  Word jumped_ = 0;
  Word walked_ = 0;
};

}  // namespace gridrule::hashlife
