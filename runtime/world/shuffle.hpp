#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "dsl/ir/random.hpp"

namespace gridrule {

// Fisher and Yates's, with counted draws.
template <class Item>
void shuffle(std::vector<Item>& items, std::uint64_t key) {
  for (std::size_t i = 1; i < items.size(); ++i) std::swap(items[i], items[ir::below(ir::child_key(key, i), i + 1)]);
}

}  // namespace gridrule
