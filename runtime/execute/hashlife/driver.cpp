#include "runtime/execute/hashlife/driver.hpp"

#include <algorithm>
#include <limits>

#include "dsl/pattern/survey.hpp"
#include "runtime/execute/hashlife/fitness.hpp"
#include "runtime/execute/hashlife/grid_jumper.hpp"
#include "runtime/execute/hashlife/plane_jumper.hpp"

namespace gridrule::hashlife {
namespace {

constexpr int tile_level = 6;
constexpr double cells_in_a_tile = 1 << 2 * tile_level;
constexpr double squares_in_a_tile = 21;
constexpr double seconds_to_load_a_tile = 1e-6;
constexpr double seconds_to_compile_tiles = 0.015;
constexpr double fewest_steps_to_compile = 500;
constexpr double seconds_for_a_walk = 0.01;
// A grid beyond the caches is quick only when it takes many steps at once, so it gets longer if the caller can wait.
constexpr double seconds_for_a_long_walk = 0.12;
constexpr Word most_steps_of_a_long_walk = 64;
constexpr Word fewest_steps_to_try = 16;

double count_tiles(const Quadtree& tree) {
  const auto of_node = [](const std::array<double, 4>& parts, int level) {
    return level <= tile_level ? 1 : parts[0] + parts[1] + parts[2] + parts[3];
  };
  return Survey<double>(tree, [](Quadtree::Leaf /*leaf*/) { return 1; }, of_node).of_root();
}

}  // namespace

std::unique_ptr<Driver> Driver::make(World& world, const Plan& plan, EngineChoice choice, Vectors vectors) {
  const bool forced = choice == EngineChoice::hashlife;
  if (!forced && choice != EngineChoice::automatic) return nullptr;
  const auto obstacle = fitness_of(world.program()).obstacle;
  if (obstacle && forced) refuse({}, "Hashlife cannot run this world: " + *obstacle, "leave out --engine hashlife");
  return obstacle ? nullptr : std::make_unique<Driver>(world, plan, forced, vectors);
}

Driver::Driver(World& world, const Plan& plan, bool forced, Vectors vectors)
    : world_(world), plan_(plan), forced_(forced), vectors_(vectors) {}

Driver::~Driver() = default;

double Driver::seconds_compiling() const { return jumper_ ? jumper_->seconds_compiling() : 0; }

Wager::Extent Driver::extent(double steps_to_go) const {
  const OpenPlane* plane = world_.plane();
  if (plane == nullptr) {
    // Each jump reads and writes the whole grid, which costs about as much as if no two of its leaves were alike.
    const double tiles = static_cast<double>(world_.program().grid.cells()) / cells_in_a_tile;
    return {.tiles = tiles, .distinct_squares = tiles * squares_in_a_tile};
  }
  const Quadtree& tree = plane->tree();
  const double tiles = count_tiles(tree);
  const bool fit = tiles * cells_in_a_tile / 4 * tree.planes() < static_cast<double>(world_.budget().left());
  const double compiling = walked_ == 0 && steps_to_go >= fewest_steps_to_compile ? seconds_to_compile_tiles : 0;
  return {.tiles = tiles,
          .distinct_squares = static_cast<double>(tree.node_count()),
          .seconds_to_hand_over =
              fit ? compiling + tiles * seconds_to_load_a_tile : std::numeric_limits<double>::infinity()};
}

Jumper& Driver::jumper() {
  if (jumper_) return *jumper_;
  const auto start = Clock::now();
  const Setting setting{world_.program(), plan_, vectors_, world_.budget().left(), world_.cancel()};
  if (OpenPlane* plane = world_.plane()) {
    jumper_ = std::make_unique<PlaneJumper>(setting, *plane);
  } else {
    jumper_ = std::make_unique<GridJumper>(setting, world_);
  }
  if (wager_) wager_->started(seconds_since(start));
  return *jumper_;
}

Progress Driver::jump(Word steps, Deadline deadline) {
  const Progress progress = jumper().jump(steps, deadline);
  jumped_ += progress.steps;
  return progress;
}

bool Driver::take_turn() {
  if (!forced_) return false;
  // As any sync turn does, it leaves the earlier cells in the next columns, where `(changed)` looks for them.
  const ir::Program& program = world_.program();
  if (const auto& turn = program.layers[0].turn; turn && !program.grid.open) {
    for (const ir::ColumnId column : program.functions[turn->function].footprint.stored_next)
      world_.next().copy_column(world_.storage(), column);
  }
  return jump(1, no_deadline).steps == 1;
}

Progress Driver::jump_on_wager(Word steps, double steps_to_go, Deadline deadline) {
  constexpr double longest_wait = 3600;
  Jumper& hashlife = jumper();
  const auto stake = [&] { return wager_->stake(steps_to_go, std::min(steps, hashlife.reach())); };
  const auto start = Clock::now();
  const Progress progress = jump(steps, std::min(deadline, seconds_from_now(std::min(stake(), longest_wait))));
  wager_->jumped(progress.steps, seconds_since(start));
  if (stake() <= 0 || wager_->doubts()) wager_->measure(extent(steps_to_go));
  if (stake() <= 0 || wager_->doubts() || progress.stuck) {
    wager_->stop_jumping();
    walk_length_ = 1;
    hashlife.give_back_memory();
  }
  return progress;
}

void Driver::take_walk(Word steps, Deadline deadline, const std::function<void(Word)>& walk) {
  const Word length = std::min(steps, walk_length_);
  const bool is_patient =
      length <= most_steps_of_a_long_walk && deadline > seconds_from_now(seconds_for_a_long_walk / 2);
  const double aim = is_patient ? seconds_for_a_long_walk : seconds_for_a_walk;
  const auto start = Clock::now();
  walk(length);
  const double seconds = seconds_since(start);
  walked_ += length;
  detour_ = std::max<Word>(detour_ - length, 0);
  if (seconds > 2 * aim) walk_length_ = std::max<Word>(length / 2, 1);
  if (seconds < aim && length == walk_length_) walk_length_ *= seconds < aim / 8 ? 8 : 2;
  if (wager_) wager_->walked(length, seconds);
}

Word Driver::advance(Word steps, double steps_to_go, Deadline deadline, const std::function<void(Word)>& walk) {
  // So few steps would hardly repay reading the clock. But only Hashlife may be able to hold an open plane's cells.
  if (!forced_ && steps < fewest_steps_to_try && (wager_ ? !wager_->jumps() : world_.plane() == nullptr)) {
    walk(steps);
    walked_ += steps;
    return 0;
  }
  if (!forced_ && !wager_) wager_.emplace(plan_.layers.front().circuit != nullptr, extent(steps_to_go));
  if (wager_ && !wager_->jumps() && detour_ == 0) {
    wager_->consider_jumping(steps_to_go);
    if (wager_->jumps() && walked_ > 0) wager_->measure(extent(steps_to_go));
  }
  if (detour_ > 0 || (wager_ && !wager_->jumps())) {
    take_walk(detour_ > 0 ? std::min(steps, detour_) : steps, deadline, walk);
    return 0;
  }
  const Progress progress = wager_ ? jump_on_wager(steps, steps_to_go, deadline) : jump(steps, deadline);
  // Another engine reports the rule's failure, or may find room where Hashlife did not.
  if (progress.stuck) detour_ = last_detour_ = 2 * last_detour_ + 1;
  return progress.steps;
}

}  // namespace gridrule::hashlife
