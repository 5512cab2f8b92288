// A sync layer's turn: every cell reads the current columns and writes the next, in bands of rows, one a thread.
#include <algorithm>
#include <atomic>
#include <memory>
#include <set>
#include <utility>

#include "runtime/execute/bands.hpp"
#include "runtime/execute/engine.hpp"
#include "runtime/execute/leap.hpp"
#include "runtime/execute/tally/tally.hpp"

namespace gridrule {
namespace {

// For each thread of a turn that makes texts or records.
constexpr Word cells_between_collections = 1024;

double seconds_for_an_instruction(Shape shape) {
  if (shape == Shape::planes) return 6e-14;
  return shape == Shape::lanes ? 1e-11 : 2e-10;
}

// Whether a birth always stores the same fields, and reads no cell but for what it has stored. It may then run for
// cells in any order, and more than once.
bool keeps_to_own_cell(const ir::Function& birth) {
  std::set<Word> stored;
  const auto is_own = [](const ir::Instruction& access) {
    return access.operands.size() >= 2 && access.operands[0] == ir::Reg::x && access.operands[1] == ir::Reg::y;
  };
  bool keeps = birth.footprint.services.empty();
  for (const ir::Instruction& outermost : birth.body) {
    const auto check = [&](const ir::Instruction& access) {
      const bool reads_cell = access.op == ir::Op::load && !access.operands.empty();
      keeps =
          keeps && access.op != ir::Op::store && (!reads_cell || (is_own(access) && stored.contains(access.immediate)));
    };
    if (outermost.op == ir::Op::store && is_own(outermost)) {
      stored.insert(outermost.immediate);
      continue;
    }
    check(outermost);
    for (const ir::Block& block : outermost.blocks) ir::for_each_instruction(block, check);
  }
  return keeps;
}

}  // namespace

int Engine::bands_for(Shape shape, const ir::Footprint& footprint) const {
  // A census is made when it is first asked for, which only one thread may do.
  if (footprint.reads_census()) return 1;
  const double seconds =
      static_cast<double>(program_.grid.cells()) * footprint.cost * seconds_for_an_instruction(shape);
  const auto most = static_cast<double>(std::min<Word>(options_.threads, program_.grid.height));
  return seconds >= most * options_.least_seconds_for_a_thread
             ? static_cast<int>(most)
             : std::max(1, static_cast<int>(seconds / options_.least_seconds_for_a_thread));
}

bool Engine::run_rows(const Routine<RowsCode>& rows, const ir::Footprint& footprint, int bands,
                      std::uint64_t phase_key) {
  while (std::ssize(workspaces_) < bands) workspaces_.emplace_back(world_);
  const ir::Grid& grid = program_.grid;
  const bool makes_data = footprint.services.contains(ir::Service::data);
  const Word strip = makes_data ? bands * (1 + cells_between_collections / grid.width) : grid.height;
  const std::size_t known_data = world_.data().count();
  DataCollector collector(world_);
  std::atomic<bool> succeeded = !frame_.poll();
  for (Word top = 0; top < grid.height && succeeded; top += strip) {
    collector.collect_if_due();
    const Word height = std::min(strip, grid.height - top);
    in_bands(bands, [&](int band) {
      Frame* frame = &workspaces_[band].frame;
      if (!rows.code(frame, top + height * band / bands, top + height * (band + 1) / bands, phase_key, rows.context))
        succeeded = false;
    });
  }
  if (succeeded) return true;
  world_.data().forget_since(known_data);
  if (!rows.compiled) throw_if_failed();
  bool cancelled = false;
  for (Workspace& workspace : workspaces_) {
    cancelled = std::exchange(workspace.frame.failure, {}).site == Failure::cancelled || cancelled;
    workspace.scratch.abandon();
  }
  if (cancelled) throw FunctionFailed({.site = Failure::cancelled});
  return false;
}

bool Engine::bear_everywhere(ir::FunctionId birth, std::uint64_t first_key) {
  static const LayerPlan in_lanes{.shape = Shape::lanes};
  if (!keeps_to_own_cell(program_.functions[birth])) return false;
  const Routine<RowsCode>& rows = routines_.rows(birth, in_lanes, 1);
  const ir::Footprint& footprint = routines_.footprint(birth);
  return rows.compiled && run_rows(rows, footprint, bands_for(Shape::lanes, footprint), first_key);
}

void Engine::take_sync_turns(ir::LayerId layer, const ir::Behaviour& behaviour, std::uint64_t phase_key) {
  static const LayerPlan event_plan{.shape = Shape::scalar};
  const auto& turn = program_.layers[layer].turn;
  const LayerPlan& plan = turn && turn->function == behaviour.function ? plan_.layers[layer] : event_plan;
  const ir::Footprint& footprint = routines_.footprint(behaviour.function);
  const Routine<RowsCode>& rows = routines_.rows(behaviour.function, plan, repeats_);
  // The interpreter and a circuit's code wrap for themselves.
  const bool reads_margins = rows.compiled && plan.shape != Shape::planes;
  for (const ir::ColumnId column : footprint.loaded) {
    if (reads_margins && program_.columns[column].place == ir::Column::Place::grid) {
      wrap_margins(world_.storage(), program_, column);
    }
  }
  int bands = rows.compiled ? bands_for(plan.shape, footprint) : 1;
  if (rows.compiled && plan.tallied) {
    const std::uint64_t bands_that_fit =
        world_.budget().left() / tally::bytes_for_a_band(*plan.tallied, world_.layout());
    if (bands_that_fit == 0) throw FunctionFailed({.site = Failure::out_of_memory});
    bands = static_cast<int>(std::min<std::uint64_t>(bands, bands_that_fit));
  }
  if (leap_ && &plan != &event_plan) leap_->use(layer, rows, bands);
  if (!run_rows(rows, footprint, bands, phase_key)) {
    // The current columns are untouched, so the reference engine can find the first cell that fails.
    run_rows(routines_.interpreted_rows(behaviour.function), footprint, 1, phase_key);
    ensure(std::ranges::any_of(footprint.services, ir::may_fail),
           "but for want of memory, the native engine fails only where the reference engine does");
  }
  for (const ir::ColumnId column : footprint.stored_next) world_.storage().swap_column(world_.next(), column);
  world_.rewritten(layer);
}

Word Engine::leap_in_grid(Word step, Word count, const LayerKeys& keys) {
  if (!leap_) leap_ = std::make_shared<Leap>(world_, plan_, options_.cached_bytes);
  return leap_->take(step, count, keys);
}

}  // namespace gridrule
