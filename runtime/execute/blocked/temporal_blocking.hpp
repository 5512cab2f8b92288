// Many steps at once, for a world whose acting layers are all sync, compiled and look only nearby. Each layer's turn in
// each step is a *pass*. They are taken in batches, in the order of a wavefront, and leave out rows that have settled.
#pragma once

#include <atomic>
#include <cstddef>
#include <optional>
#include <vector>

#include "runtime/execute/blocked/dirty_rows.hpp"
#include "runtime/execute/blocked/wavefront.hpp"
#include "runtime/execute/core/engine.hpp"
#include "runtime/execute/core/executor.hpp"

namespace gridrule {

class TemporalBlocking final : public Executor {
 public:
  // Every acting layer's rows have been compiled.
  TemporalBlocking(Engine& engine, PassKeys keys);

  Word advance(Word count, Deadline deadline) override;

 private:
  // The rows of a column that is written, or of one of its planes, in bytes.
  struct Sheet {
    ir::ColumnId column = 0;
    std::size_t offset = 0;
    std::size_t stride = 0;
    std::size_t length = 0;
  };
  struct Turn {
    const ir::Pass* source = nullptr;
    const ir::Footprint* footprint = nullptr;
    Routine<RowsCode> rows;
    std::vector<Sheet> sheets;
    std::vector<ir::ColumnId> wrapped;  // Those that it writes, and whose margins are read.
  };
  struct Pass {
    const Turn* turn = nullptr;
    Word step = 0;
    std::uint64_t key = 0;
    void** columns = nullptr;
    void** next_columns = nullptr;
  };

  void add_turn(Engine& engine, const ir::Pass& source, const PassPlan& plan);
  [[nodiscard]] Word block_rows(Word cached_bytes) const;
  [[nodiscard]] Word batch_steps(Word taken) const;
  bool has_spare();
  void swap_written(Storage& one, Storage& other) const;
  void lay_out_passes(Word step, Word count);
  void take_passes(DirtyRows& dirty, bool watch);
  void run(const Pass& pass, Rows rows);
  void run_and_compare(const Pass& pass, Rows rows, DirtyRows& dirty);

  World& world_;
  const ir::Program& program_;
  PassKeys keys_;
  std::vector<Turn> turns_;
  std::vector<ir::ColumnId> margins_read_;
  Wavefront wavefront_;
  bool may_fail_ = false;
  bool may_settle_ = true;

  std::vector<Pass> passes_;
  std::vector<void*> addresses_;  // The tables that the passes point to.
  // If a rule may fail, the state from before a batch waits here, to be taken up again step by step.
  std::optional<Storage> spare_;
  std::atomic<bool> failed_ = false;
  ir::Range failing_steps_{-1, -1};
  bool was_calm_ = false;  // Whether most rows had settled when last seen.
};

}  // namespace gridrule
