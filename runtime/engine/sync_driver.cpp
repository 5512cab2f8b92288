// A sync layer's turn: every cell reads the current columns and writes the next, in bands of rows, one a thread.
#include <algorithm>

#include "runtime/engine/engine.hpp"

namespace gridrule {
namespace {

double seconds_for_an_instruction(Shape shape) {
  if (shape == Shape::planes) return 6e-14;
  return shape == Shape::lanes ? 1e-11 : 2e-10;
}

}  // namespace

int Engine::bands_for(Shape shape, const ir::Usage& usage) const {
  // A census is made when it is first asked for, which only one thread may do.
  if (std::ranges::any_of(usage.services, ir::reads_census)) return 1;
  const double seconds = static_cast<double>(program_.grid.cells()) * usage.cost * seconds_for_an_instruction(shape);
  const auto most = static_cast<double>(std::min<Word>(options_.threads, program_.grid.height));
  return seconds >= most * options_.least_seconds_for_a_thread
             ? static_cast<int>(most)
             : std::max(1, static_cast<int>(seconds / options_.least_seconds_for_a_thread));
}

void Engine::take_sync_turns(ir::LayerId layer, const ir::Behaviour& behaviour, std::uint64_t phase_key) {
  static const LayerPlan event_plan{.shape = Shape::scalar};
  const auto& turn = program_.layers[layer].turn;
  const LayerPlan& plan = turn && turn->function == behaviour.function ? plan_.layers[layer] : event_plan;
  const ir::Usage& usage = routines_.usage(behaviour.function);
  const Routine<RowsCode>& rows = routines_.rows(behaviour.function, plan, repeats_);
  const Word height = program_.grid.height;

  // The interpreter and a circuit's code wrap for themselves.
  const bool reads_margins = rows.compiled && plan.shape != Shape::planes;
  for (const ir::ColumnId column : usage.loaded) {
    if (reads_margins && program_.columns[column].place == ir::Column::Place::grid) {
      wrap_margins(world_.storage(), program_, column);
    }
  }
  const int bands = rows.compiled ? bands_for(plan.shape, usage) : 1;
  while (std::ssize(workspaces_) < bands) workspaces_.emplace_back(world_);
  bool succeeded = true;
  if (bands == 1) {
    succeeded = rows.code(&frame_, 0, height, phase_key, rows.context);
  } else {
#pragma omp parallel for num_threads(bands) schedule(static) reduction(&& : succeeded)
    for (int band = 0; band < bands; ++band) {
      Frame* frame = &workspaces_[band].frame;
      succeeded =
          rows.code(frame, height * band / bands, height * (band + 1) / bands, phase_key, rows.context) && succeeded;
    }
  }

  if (!succeeded && rows.compiled) {
    // The current columns are untouched, so the reference engine can find the first cell that fails.
    for (Workspace& workspace : workspaces_) {
      workspace.frame.failure = {};
      workspace.scratch.abandon();
    }
    const Routine<RowsCode> replay = routines_.interpreted_rows(behaviour.function);
    replay.code(&frame_, 0, height, phase_key, replay.context);
  }
  throw_if_failed();
  ensure(succeeded, "the native engine fails only where the reference engine does");
  for (const ir::ColumnId column : usage.stored_next) world_.storage().swap_column(world_.next(), column);
  world_.rewritten(layer);
}

}  // namespace gridrule
