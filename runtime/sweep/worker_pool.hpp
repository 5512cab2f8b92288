// The threads of one process that do a sweep's runs.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <future>
#include <mutex>
#include <shared_mutex>
#include <string_view>
#include <vector>

#include "runtime/sweep/dispatcher.hpp"

namespace gridrule::sweep {

using Exchange = std::function<Order(const Report& report, std::string_view rows)>;

class WorkerPool {
 public:
  // They begin at once. `options` has the sweep's seed, and the threads and memory for all of them together.
  // There are fewer if the system gives no more threads; with none, the work is done in `wait_for`.
  // `cancel` ends their runs, and they set it themselves when one of them throws.
  WorkerPool(const Experiment& experiment, const Table& table, const RunOptions& options, int workers,
             CancelFlag& cancel, Exchange exchange);
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;
  ~WorkerPool() { cancel_ = true; }

  // Whether all have ended. What one of them threw ends the others, and is then thrown here.
  bool wait_for(std::chrono::microseconds time);

 private:
  class Worker;

  const Experiment& experiment_;
  const Table& table_;
  RunOptions options_;
  int workers_;
  CancelFlag& cancel_;
  Exchange exchange_;
  // Runs share the memory. One that outgrows its part is done again alone, so its result is the same in any pool.
  std::shared_mutex memory_;
  std::mutex queue_for_memory_;
  std::vector<std::future<void>> threads_;  // Last, so that they are joined first.
};

}  // namespace gridrule::sweep
