#pragma once

#include <cstddef>
#include <cstdint>

#include "dsl/ir/random.hpp"

namespace gridrule {

// One round of Fisher and Yates's, with counted draws: the item joins the `count` that are shuffled already.
template <class Item>
void shuffle_in(Item* items, std::size_t count, Item item, std::uint64_t key) {
  Item& place = items[ir::below(ir::child_key(key, count), count + 1)];
  items[count] = place;
  place = item;
}

}  // namespace gridrule
