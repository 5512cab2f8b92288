// Who acts, and when, in a scan or random layer of capacity 1.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "dsl/ir/random.hpp"
#include "runtime/world/bit_sets.hpp"
#include "runtime/world/storage.hpp"

namespace gridrule {

struct Cell {
  std::int32_t x = 0;
  std::int32_t y = 0;

  Cell() = default;
  Cell(Word column, Word row) : x(static_cast<std::int32_t>(column)), y(static_cast<std::int32_t>(row)) {}
  bool operator==(const Cell&) const = default;
};

// Nothing here outlasts a turn of the layer but `present_`, which follows from the grid: a snapshot needs none of it.
class Actors {
 public:
  Actors(const ir::Program& program, const Storage& storage, ir::LayerId layer, const ir::Behaviour& behaviour);
  static std::uint64_t bytes_needed(const ir::Grid& grid, ir::Update update);

  // Calls turn(x, y, key) for each actor in the layer's order, for as long as it gives true.
  template <class Turn>
  void take_turns(std::uint64_t phase_key, const Turn& turn) {
    taking_turns_ = true;
    update_ == ir::Update::random ? in_random_order(phase_key, turn) : sweep(phase_key, turn);
    taking_turns_ = false;
    settled_.clear();
  }

  void born(Cell cell, Word species) {
    const std::size_t index = index_of(cell);
    present_.assign(index, acts_[species] != 0);
    if (!taking_turns_) return;
    if (update_ == ir::Update::random) {
      settled_.add(index);
      waiting_.remove(index);
    } else {
      settled_.remove(index);
    }
  }
  void changed(Cell cell, Word species);
  void swapped(Cell a, Cell b);

 private:
  // Rows are padded to whole words, and numbered in the order of the sweep.
  [[nodiscard]] Word row_of(Word y) const { return update_ == ir::Update::scan_up ? grid_.height - 1 - y : y; }
  [[nodiscard]] std::size_t index_of(Cell cell) const { return row_of(cell.y) * row_words_ * 64 + cell.x; }
  [[nodiscard]] Cell first_cell_of(std::size_t word) const {
    return {static_cast<Word>(word % row_words_ * 64), row_of(static_cast<Word>(word / row_words_))};
  }

  template <class Turn>
  void sweep(std::uint64_t phase_key, const Turn& turn) {
    for (std::size_t word = present_.next_word(0); word != BitTree::none; word = present_.next_word(word + 1)) {
      const Cell first = first_cell_of(word);
      // Read anew after each turn, which may have changed what lies ahead.
      for (std::uint64_t ahead = ~std::uint64_t{0}, due = 0;
           (due = present_.word(word) & ~settled_.word(word) & ahead) != 0;) {
        const int bit = std::countr_zero(due);
        ahead = ~std::uint64_t{1} << bit;
        settled_.add_bits(word, bit_of(bit));
        const Word x = first.x + bit;
        if (!turn(x, first.y, ir::actor_key(phase_key, first.y * grid_.width + x))) return;
      }
    }
  }

  template <class Turn>
  void in_random_order(std::uint64_t phase_key, const Turn& turn) {
    draw_order(phase_key);
    for (now_ = 0; now_ < order_.size(); ++now_) {
      const Cell cell = order_[now_];
      const std::size_t index = index_of(cell);
      if (!waiting_.has(index) || (tracking_places_ && place_in_order_[index] != now_)) continue;
      waiting_.remove(index);
      if (!turn(cell.x, cell.y, ir::actor_key(phase_key, now_))) break;
    }
    waiting_.clear();
  }

  void draw_order(std::uint64_t phase_key);
  void track_places();
  void seat(Cell cell, std::size_t place);

  ir::Grid grid_;
  ir::Update update_;
  std::size_t row_words_;
  std::vector<std::uint8_t> acts_;  // By species.
  BitTree present_;                 // The cells of species that act.
  bool taking_turns_ = false;
  // Marks move with their occupants. In a sweep: has acted. In random order: has a place in it, or must go without.
  Marks settled_;

  std::vector<Cell> order_;
  std::size_t now_ = 0;
  Marks waiting_;
  // Kept up only once someone waiting has been moved by another, which most worlds never do.
  bool tracking_places_ = false;
  std::vector<std::size_t> place_in_order_;
  std::uint64_t latecomer_key_ = 0;
  std::size_t latecomers_passed_ = 0;
};

}  // namespace gridrule
