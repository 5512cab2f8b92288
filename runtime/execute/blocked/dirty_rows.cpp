#include "runtime/execute/blocked/dirty_rows.hpp"

#include <algorithm>

namespace gridrule {
namespace {

using ir::Word;

// Starting on a run of rows costs about as much as this many.
constexpr Word least_gap = 4;

}  // namespace

DirtyRows::DirtyRows(Word height, bool wraps) : wraps_(wraps), count_(height), runs_{{0, height}}, noted_(height) {}

void DirtyRows::near(Rows rows, Word distance, const std::function<void(Rows)>& work) const {
  auto run =
      std::partition_point(runs_.begin(), runs_.end(), [&](Rows one) { return one.bottom + distance <= rows.top; });
  while (run != runs_.end() && run->top - distance < rows.bottom) {
    const Word top = run->top - distance;
    Word bottom = run->bottom + distance;
    for (++run; run != runs_.end() && bottom < rows.bottom && run->top - distance < bottom + least_gap; ++run) {
      bottom = run->bottom + distance;
    }
    work({std::max(top, rows.top), std::min(bottom, rows.bottom)});
    if (bottom >= rows.bottom) return;
  }
}

void DirtyRows::keep_only_noted() {
  runs_.clear();
  count_ = 0;
  for (auto top = noted_.begin(); (top = std::find(top, noted_.end(), 1)) != noted_.end();) {
    const auto bottom = std::find(top, noted_.end(), 0);
    runs_.push_back({top - noted_.begin(), bottom - noted_.begin()});
    count_ += bottom - top;
    top = std::fill_n(top, bottom - top, 0);
  }
  if (!wraps_ || runs_.empty()) return;
  const Word height = std::ssize(noted_);
  const Rows last = runs_.back();
  runs_.push_back({runs_.front().top + height, runs_.front().bottom + height});
  runs_.insert(runs_.begin(), {last.top - height, last.bottom - height});
}

}  // namespace gridrule
