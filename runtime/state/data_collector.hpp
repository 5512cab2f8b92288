// Frees the texts and records that rules have made, and that no field or global holds.
#pragma once

#include <cstddef>

#include "runtime/state/world.hpp"

namespace gridrule {

class DataCollector {
 public:
  // It leaves alone the data that the world has now, to which copies of the world's columns may refer.
  explicit DataCollector(World& world);

  // Only while no function runs.
  void collect_if_due() {
    if (world_.data().bytes() > due_at_bytes_) collect();
  }

 private:
  void collect();
  void set_due(std::size_t words_searched);

  World& world_;
  std::size_t spared_;
  std::size_t due_at_bytes_ = 0;
};

}  // namespace gridrule
