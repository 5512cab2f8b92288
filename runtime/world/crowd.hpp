// The occupants of a `capacity: many` layer, as ir::Layer::Crowd describes them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

#include "runtime/world/budget.hpp"
#include "runtime/world/shuffle.hpp"
#include "runtime/world/storage.hpp"

namespace gridrule {

class Crowd {
 public:
  Crowd(const ir::Program& program, ir::LayerId layer, Storage& storage, Budget& budget);

  // One past the last slot in use.
  [[nodiscard]] Word end() const { return end_; }
  [[nodiscard]] Word species(Word slot) const { return storage_->element(species_, slot); }
  [[nodiscard]] Word x(Word slot) const { return slots(columns_.x)[slot]; }
  [[nodiscard]] Word y(Word slot) const { return slots(columns_.y)[slot]; }

  // Gives the slot, or 0 when the memory limit allows no more.
  Word add(Word x, Word y, Word species);
  void move(Word slot, Word x, Word y);
  void remove(Word slot);
  // Makes room for slots up to `end`, if the memory limit allows.
  bool reserve(Word end);
  // Takes those slots as its occupants, whose columns the caller then fills.
  void reset(Word end);
  // Forgets the dead, and the order in which others came to their cells. It renumbers the slots, so it waits for the
  // end of a whole layer's turn.
  void tidy();

  // The chains by cell cost time to keep up, so they exist only while something looks into the layer.
  void index();
  void drop_index();
  [[nodiscard]] std::int32_t& first_at(Word x, Word y) const {
    return slots(columns_.first)[x + y * storage_->layout().stride];
  }

  // Calls turn(x, y, slot, key) for everyone now present, in a fresh shuffle, for as long as it gives true.
  template <class Turn>
  void take_turns(std::uint64_t phase_key, const std::vector<ir::ColumnId>& grids_read, const Turn& turn) {
    constexpr std::size_t look_ahead = 8;
    const bool far_apart = end_ > most_slots_in_cache;
    order_.resize(end_ - 1);
    std::iota(order_.begin(), order_.end(), 1);
    shuffle(order_, ir::child_key(phase_key, 0));
    for (std::size_t now = 0; now < order_.size(); ++now) {
      if (far_apart && now + 2 * look_ahead < order_.size()) {
        for (const ir::ColumnId column : state_columns_) storage_->prefetch(column, order_[now + 2 * look_ahead]);
        for (const ir::ColumnId column : grids_read) prefetch_around(column, order_[now + look_ahead]);
      }
      const Word slot = order_[now];
      if (species(slot) != ir::outside && !turn(x(slot), y(slot), slot, ir::actor_key(phase_key, now))) return;
    }
  }

 private:
  static constexpr Word most_slots_in_cache = 20'000;
  [[nodiscard]] std::int32_t* slots(ir::ColumnId column) const { return storage_->elements<std::int32_t>(column); }
  void prefetch_around(ir::ColumnId column, Word slot) const {
    const Word stride = storage_->layout().stride;
    for (const Word dy : {-1, 0, 1}) storage_->prefetch(column, x(slot) + (y(slot) + dy) * stride);
  }
  bool grow();
  void link(Word slot);
  void unlink(Word slot);

  Storage* storage_;
  Budget* budget_;
  ir::Layer::Crowd columns_;
  ir::ColumnId species_;
  std::vector<ir::ColumnId> state_columns_;  // Each column by slot but `next`.
  Word end_ = 1;
  Word capacity_ = 1;
  bool has_dead_ = false;
  bool indexed_ = false;
  bool out_of_order_ = false;
  std::vector<std::int32_t> previous_;  // By slot, for all but the first in a cell.
  std::vector<std::int32_t> order_;
};

}  // namespace gridrule
