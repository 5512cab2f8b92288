// A world being run. Every front end goes through this.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "dsl/ir/colour.hpp"
#include "runtime/execute/stepper.hpp"
#include "runtime/simulation/event.hpp"
#include "runtime/simulation/loading.hpp"
#include "runtime/state/state.hpp"
#include "runtime/state/world_copy.hpp"

namespace gridrule {

// Half of the memory that the process may use.
std::uint64_t default_max_memory();
// Short enough to type again.
std::int64_t draw_seed();

struct SimulationOptions {
  std::optional<std::int64_t> seed;  // Else the file's, else one is drawn.
  EngineOptions engine;
  std::uint64_t max_memory = default_max_memory();
  const CancelFlag* cancel = &never_cancelled;  // It must outlast the simulation.
};

// A rule failed, or the world outgrew its memory. The world stays as it was at that moment.
class RunError : public std::runtime_error {
 public:
  explicit RunError(Diagnostic diagnostic)
      : std::runtime_error(render(diagnostic)), diagnostic_(std::move(diagnostic)) {}
  [[nodiscard]] const Diagnostic& diagnostic() const { return diagnostic_; }

 private:
  Diagnostic diagnostic_;
};

// The options' `cancel` was set. The world stays as it was at that moment, too.
class Cancelled : public RunError {
 public:
  using RunError::RunError;
};

template <class T>
using Named = std::vector<std::pair<std::string, T>>;

class Simulation {
 public:
  // Places the start and runs `setup`. This and everything that runs rules may throw RunError.
  Simulation(const ProgramPtr& program, const SimulationOptions& options);

  // Everything that the rest of a history depends on.
  struct Moment {
    std::shared_ptr<const WorldCopy> world;
    std::int64_t seed = 0;
    std::int64_t step = 0;
    std::uint64_t events_in_step = 0;
    bool stopped = false;
  };
  [[nodiscard]] Moment moment() const;
  // The moment may be of the same world with other params. Both throw InputError, having changed nothing, if it does
  // not fit.
  Simulation(const ProgramPtr& program, const SimulationOptions& options, const Moment& moment);
  void restore(const Moment& moment);

  // A moment that was saved elsewhere. `fill` stores every occupant and global, and what it throws is passed on.
  struct Saved {
    std::int64_t step = 0;
    std::uint64_t events_in_step = 0;
    bool stopped = false;
    std::function<void(World&)> fill;
  };
  Simulation(const ProgramPtr& program, const SimulationOptions& options, const Saved& saved);

  // How many more steps the caller means to take, which tells whether compiling will pay.
  void expect_steps(std::int64_t steps) { stepper_.expect_steps(steps); }
  // Fewer, if `stop` comes to hold.
  // Or, if it keeps deadlines, once that has passed; then perhaps none, and the same call goes on with the work.
  void advance(std::int64_t steps, Deadline deadline = no_deadline);
  // If so, it is best asked for all the steps at once: twice as many may take hardly longer.
  [[nodiscard]] bool keeps_deadlines() const { return stepper_.keeps_deadlines(); }
  // For the topmost occupant of the cell that answers clicks.
  void click(Cell cell);
  // `event` is "key NAME".
  void press(const std::string& event);
  // As a map would place it. It counts as an event.
  void paint(Cell cell, ir::SpeciesId species);
  // For storing fields and globals directly.
  void change(const std::function<void(World&)>& store);
  void fire(const ScheduledEvent& event) { event.name == "click" ? click(event.cell) : press(event.name); }

  [[nodiscard]] const ir::Program& program() const { return *program_; }
  [[nodiscard]] std::int64_t seed() const { return stepper_.position().seed; }
  [[nodiscard]] std::int64_t step() const { return stepper_.position().step; }
  [[nodiscard]] std::uint64_t events_in_step() const { return stepper_.position().events_in_step; }
  [[nodiscard]] bool stopped() const { return stepper_.position().stopped; }
  // What a RunError has cut short, of the things that change the world.
  enum class Unfinished : std::uint8_t { nothing, step, event };
  [[nodiscard]] Unfinished unfinished() const { return unfinished_; }
  // Whether a step changes the world only once it is whole.
  [[nodiscard]] bool has_atomic_steps() const { return stepper_.has_atomic_steps(); }
  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] const Engine& engine() const { return stepper_.engine(); }
  [[nodiscard]] std::string_view engine_name() const { return stepper_.engine_name(); }
  [[nodiscard]] double seconds_compiling() const { return stepper_.seconds_compiling(); }

  // Nothing below changes the history.
  // The grid; or on an open plane the least box around all that is not the background at rest, which may be empty.
  [[nodiscard]] Box bounds() const;
  // Of the program's `counted_species`.
  Named<Count> populations();
  [[nodiscard]] Named<ir::Datum> globals() const;
  ir::Datum measure(std::size_t index);
  Named<ir::Datum> measures();
  [[nodiscard]] std::string hash() const { return hash_of(world_); }

  struct Note {
    const ir::TracePoint* point = nullptr;
    ir::Datum value;
  };
  // What the traced parts of the program have noted since this was last called.
  std::vector<Note> take_notes();

  struct Shown {
    ir::SpeciesId species = 0;
    Cell cell;
    Word slot = 0;
  };
  // A cell shows its topmost occupant that is no background, else the lowest layer's background.
  Shown shown_at(Cell cell);
  // On every layer, from the lowest, backgrounds too.
  std::vector<Shown> occupants_at(Cell cell);
  [[nodiscard]] Named<ir::Datum> fields(const Shown& occupant) const;
  [[nodiscard]] const std::string& glyph(const Shown& shown) const;
  // The species' `display` and `colour`, if it has them.
  std::optional<std::string> display(const Shown& shown);
  std::optional<ir::Colour> colour(const Shown& shown);
  // For occupants of a species whose `colour` is an expression, and which is in no crowd. NaN stands for none.
  std::vector<double> colours(ir::SpeciesId species, std::span<const Cell> cells);
  // One glyph for each cell within the bounds, and no line end.
  std::string row_text(Word y);

 private:
  Simulation(const ProgramPtr& program, const SimulationOptions& options, Plan plan);
  ir::Datum look(const ir::Look& how, const Shown& shown);
  // Turns a function's failure into a RunError. `during` says what was being done.
  template <class Work>
  decltype(auto) explaining(std::string_view during, const Work& work);
  template <class Work>
  void changing(Unfinished what, std::string_view during, const Work& work);

  ProgramPtr program_;
  World world_;
  Stepper stepper_;
  Unfinished unfinished_ = Unfinished::nothing;
};

// The value of an expression in the View of a JSON record.
ir::Datum evaluate(const std::string& rule, const std::string& context, const SimulationOptions& options = {});

}  // namespace gridrule
