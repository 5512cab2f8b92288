// The rows that differ from what they were two steps ago. A rule that reads neither chance nor the step will give the
// others what they held a step ago, which is what the next columns still hold, so those rows need no work.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "runtime/execute/blocked/wavefront.hpp"

namespace gridrule {

class DirtyRows {
 public:
  // At first, all are.
  DirtyRows(ir::Word height, bool wraps);

  // Calls `work` for the parts of `rows` that are within `distance` of a dirty row, and perhaps for a few more.
  void near(Rows rows, ir::Word distance, const std::function<void(Rows)>& work) const;
  [[nodiscard]] ir::Word count() const { return count_; }

  // Threads may note different rows at once. The notes take effect together.
  void note(ir::Word y) { noted_[y] = 1; }
  void keep_only_noted();

 private:
  bool wraps_;
  ir::Word count_;
  std::vector<Rows> runs_;  // In order. Where the grid wraps, the last is repeated above it and the first below.
  std::vector<std::uint8_t> noted_;
};

}  // namespace gridrule
