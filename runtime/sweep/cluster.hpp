// A sweep over several ranks. Rank 0 has the file and the dispatcher, and a pool like every other rank's.
//
//   rank 0 -> each rank    the seed and the mark; or nothing, if the sweep was refused
//   a rank -> rank 0       a Report and its rows, answered by an Order; any number of times
//   a rank -> rank 0       a farewell, with what went wrong if anything did
#pragma once

#include <functional>
#include <string>
#include <utility>

#include "runtime/sweep/dispatcher.hpp"
#include "runtime/sweep/ranks.hpp"

namespace gridrule::sweep {

// Rank 0's side. However it goes out of scope, it first sees the other ranks off.
class Head {
 public:
  // Without ranks it has nothing to do.
  explicit Head(Ranks* ranks) : ranks_(ranks) {}
  Head(const Head&) = delete;
  Head& operator=(const Head&) = delete;
  ~Head();

  [[nodiscard]] int size() const { return ranks_ != nullptr ? ranks_->size() : 1; }
  void begin(std::int64_t seed, const std::string& mark);
  // Answers the letters that have come, and gives whether any other rank still works. Throws InputError if one failed.
  bool serve(Dispatcher& dispatcher);

 private:
  void send_to_all(std::string_view bytes);

  Ranks* ranks_;
  bool begun_ = false;
  int working_ = 0;
};

// Any other rank's side. What `prepare` or a worker throws is reported by rank 0.
void work_for_head(Ranks& ranks, const std::function<std::pair<Experiment, RunOptions>()>& prepare);

}  // namespace gridrule::sweep
