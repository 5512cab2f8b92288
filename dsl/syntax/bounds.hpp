// The limits on nesting and size, as every reader applies them.
#pragma once

#include <cstddef>
#include <cstdint>

#include "dsl/source/source.hpp"

namespace gridrule {

void check_nesting(std::size_t depth, const Span& span);

class NodeCount {
 public:
  // Refuses once there are too many: with a message the first time, and with none after that.
  void add(std::int64_t nodes, const Span& span);

 private:
  std::int64_t nodes_ = 0;
};

}  // namespace gridrule
