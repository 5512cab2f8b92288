#include "runtime/execute/open/driver.hpp"

#include <algorithm>
#include <limits>
#include <new>

#include "runtime/execute/open/blocks.hpp"
#include "runtime/execute/open/plain_step.hpp"
#include "runtime/execute/open/tiles.hpp"
#include "runtime/execute/open/way.hpp"

namespace gridrule {
namespace {

// Rough costs, as in routines.cpp. Few leaves have all eight neighbours to themselves.
constexpr double seconds_for_an_instruction_on_the_plane = 4e-9;
constexpr double seconds_to_compile = 8e-3;
constexpr double cells_stepped_for_a_leaf = 200;

constexpr double always = std::numeric_limits<double>::infinity();

}  // namespace

OpenDriver::OpenDriver(World& world, const Plan& plan, const EngineOptions& options, Routines& routines, Frame& frame)
    : world_(world),
      plane_(*world.plane()),
      plan_(plan.layers[0]),
      options_(options),
      routines_(routines),
      frame_(frame) {
  const ir::Program& program = world.program();
  if (!program.layers[0].turn) return;
  turn_ = &program.functions[program.layers[0].turn->function];
  timeless_ = is_timeless(program);
}

OpenDriver::~OpenDriver() = default;

std::string_view OpenDriver::name() const { return tiles_ || blocks_ ? "native" : "reference"; }

double OpenDriver::seconds_compiling() const {
  return routines_.seconds_compiling() + (blocks_ ? blocks_->seconds_compiling() : 0);
}

bool OpenDriver::compiling_pays(double repeats) {
  if (options_.choice != EngineChoice::automatic) return true;
  const double now = static_cast<double>(plane_.tree().leaf_count()) * cells_stepped_for_a_leaf *
                     turn_->footprint.cost * seconds_for_an_instruction_on_the_plane;
  seconds_interpreting_ += now;
  return std::max(seconds_interpreting_, now * repeats) > seconds_to_compile;
}

OpenExecutor* OpenDriver::fast_stepper(double repeats) {
  if (!tiles_ && !blocks_ && has_native_engine() && options_.choice != EngineChoice::reference &&
      compiling_pays(repeats)) {
    const OpenWay way = open_way(world_.program(), plan_);
    if (way == OpenWay::tiles) {
      const auto& rows = routines_.rows(world_.program().layers[0].turn.value().function, plan_, always);
      tiles_ = std::make_unique<Tiles>(world_, rows.code, turn_->footprint.reach(), options_);
    } else if (way == OpenWay::blocks) {
      blocks_ = std::make_unique<Blocks>(world_, *turn_, timeless_, options_);
    }
  }
  return tiles_ ? static_cast<OpenExecutor*>(tiles_.get()) : blocks_.get();
}

Word OpenDriver::advance(OpenExecutor& stepper, Word count) {
  if (!plane_.follows(stepper)) stepper.load(plane_.tree());
  const Word taken = stepper.advance(count);
  plane_.follow(stepper);
  return taken;
}

Word OpenDriver::leap(Word count, double repeats) {
  if (turn_ == nullptr) return count;
  try {
    OpenExecutor* stepper = timeless_ ? fast_stepper(repeats) : nullptr;
    return stepper != nullptr ? advance(*stepper, count) : 0;
  } catch (const std::bad_alloc&) {
    return 0;  // The step by itself will say so.
  }
}

void OpenDriver::take_turns(const ir::Behaviour& behaviour, std::uint64_t phase_key, double repeats) {
  const ir::Function& function = world_.program().functions[behaviour.function];
  try {
    if (OpenExecutor* stepper = &function == turn_ ? fast_stepper(repeats) : nullptr) {
      if (blocks_) blocks_->set_phase_key(phase_key);
      if (advance(*stepper, 1) == 1) return;
    }
    if (frame_.poll()) return;
    take_plain_step(world_, function, routines_.turn(behaviour.function, 0, 0), frame_, phase_key);
  } catch (const std::bad_alloc&) {
    frame_.failure.site = Failure::out_of_memory;
  }
}

}  // namespace gridrule
