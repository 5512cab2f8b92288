#include "runtime/world/crowd.hpp"

#include <algorithm>
#include <utility>

namespace gridrule {

Crowd::Crowd(const ir::Program& program, ir::LayerId layer, Storage& storage, Budget& budget)
    : storage_(&storage),
      budget_(&budget),
      columns_(*program.layers[layer].crowd),
      species_(program.layers[layer].species),
      state_columns_{species_, columns_.x, columns_.y} {
  for (const ir::Variable& field : program.layers[layer].fields) {
    state_columns_.insert(state_columns_.end(), field.columns.begin(), field.columns.end());
  }
  storage.set_element(species_, 0, program.layers[layer].background);
}

bool Crowd::grow() {
  const Word more = std::max<Word>(capacity_, 255);
  std::uint64_t bytes = storage_->bytes_needed(columns_.next, more) + 2 * more * sizeof(order_[0]);
  for (const ir::ColumnId column : state_columns_) bytes += storage_->bytes_needed(column, more);
  if (capacity_ + more > ir::slot_range.hi || !budget_->take(bytes)) return false;
  capacity_ += more;
  previous_.resize(capacity_);
  storage_->allocate(columns_.next, capacity_);
  for (const ir::ColumnId column : state_columns_) storage_->allocate(column, capacity_);
  return true;
}

bool Crowd::reserve(Word end) {
  while (capacity_ < end) {
    if (!grow()) return false;
  }
  return true;
}

void Crowd::reset(Word end) {
  drop_index();
  end_ = end;
}

Word Crowd::add(Word x, Word y, Word species) {
  if (end_ == capacity_ && !grow()) return 0;
  const Word slot = end_++;
  storage_->set_element(species_, slot, species);
  slots(columns_.x)[slot] = static_cast<std::int32_t>(x);
  slots(columns_.y)[slot] = static_cast<std::int32_t>(y);
  if (indexed_) link(slot);
  return slot;
}

void Crowd::move(Word slot, Word x, Word y) {
  if (indexed_) unlink(slot);
  out_of_order_ = indexed_;
  slots(columns_.x)[slot] = static_cast<std::int32_t>(x);
  slots(columns_.y)[slot] = static_cast<std::int32_t>(y);
  if (indexed_) link(slot);
}

void Crowd::remove(Word slot) {
  if (indexed_) unlink(slot);
  storage_->set_element(species_, slot, ir::outside);
  has_dead_ = true;
}

void Crowd::link(Word slot) {
  const std::int32_t second = std::exchange(first_at(x(slot), y(slot)), static_cast<std::int32_t>(slot));
  slots(columns_.next)[slot] = second;
  previous_[second] = static_cast<std::int32_t>(slot);
}

void Crowd::unlink(Word slot) {
  std::int32_t* next = slots(columns_.next);
  std::int32_t& first = first_at(x(slot), y(slot));
  if (first == slot) {
    first = next[slot];
  } else {
    next[previous_[slot]] = next[slot];
    previous_[next[slot]] = previous_[slot];
  }
}

void Crowd::index() {
  if (indexed_) return;
  indexed_ = true;
  for (Word slot = 1; slot < end_; ++slot) {
    if (species(slot) != ir::outside) link(slot);
  }
}

void Crowd::drop_index() {
  if (!indexed_) return;
  indexed_ = false;
  out_of_order_ = false;
  for (Word slot = 1; slot < end_; ++slot) first_at(x(slot), y(slot)) = 0;
}

void Crowd::tidy() {
  if (has_dead_ || out_of_order_) drop_index();
  if (!std::exchange(has_dead_, false)) return;
  std::vector<std::int32_t>& living = order_;
  living.resize(end_);
  std::size_t count = 0;
  storage_->with_elements(species_, [&](const auto* species) {
    for (std::int32_t slot = 0, end = static_cast<std::int32_t>(end_); slot < end; ++slot) {
      living[count] = slot;
      count += species[slot] != ir::outside ? 1 : 0;
    }
  });
  for (const ir::ColumnId column : state_columns_) {
    storage_->with_elements(column, [count, from = living.data()](auto* elements) {
      for (std::size_t slot = 1; slot < count; ++slot) elements[slot] = elements[from[slot]];
    });
  }
  end_ = static_cast<Word>(count);
}

}  // namespace gridrule
