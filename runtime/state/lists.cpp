#include "runtime/state/lists.hpp"

#include <algorithm>
#include <new>
#include <utility>

namespace gridrule {

ir::Word Lists::open() {
  if (in_use_ == lists_.size()) lists_.emplace_back();
  return static_cast<Word>(in_use_++);
}

void Lists::grow(List& list, std::size_t parts, const Budget& budget) {
  const std::size_t room = std::max(list.room, 2 * list.length + 1);
  parts = std::max(parts, list.parts);
  // Sorting takes a copy, and the order.
  constexpr std::uint64_t copies = 4;
  const std::uint64_t bytes = bytes_ + (std::uint64_t{room} * parts - list.words.size()) * sizeof(Word);
  if (!budget.allows(bytes * copies)) throw std::bad_alloc();
  std::vector<Word> words(room * parts);
  for (std::size_t item = 0; item < list.length; ++item)
    std::copy_n(&list.words[item * list.parts], list.parts, &words[item * parts]);
  list = {std::move(words), list.length, room, parts};
  bytes_ = bytes;
}

void Lists::reorder(std::size_t handle, const std::vector<std::size_t>& order) {
  List& list = lists_[handle];
  const std::vector<Word> before(list.words.data(), list.words.data() + list.length * list.parts);
  for (std::size_t item = 0; item < list.length; ++item)
    std::copy_n(&before[order[item] * list.parts], list.parts, &list.words[item * list.parts]);
}

void Lists::clear(std::size_t handle) {
  List& list = lists_[handle];
  std::fill_n(list.words.begin(), std::exchange(list.length, 0) * list.parts, 0);
}

void Lists::release(std::size_t handle) {
  while (in_use_ > handle) clear(--in_use_);
}

}  // namespace gridrule
