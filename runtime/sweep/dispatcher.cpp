#include "runtime/sweep/dispatcher.hpp"

#include <algorithm>
#include <utility>

#include "runtime/output/atomic_file.hpp"

namespace gridrule::sweep {
namespace {

// A batch with more rows than this waiting keeps them in a temporary file.
constexpr std::size_t most_bytes_in_memory = 4 << 20;
// No batch begins while so much waits for one slow run.
constexpr std::uint64_t most_bytes_waiting = 64 << 20;
constexpr const char* spill_name = "a temporary file";

}  // namespace

Dispatcher::Dispatcher(Results& results, std::int64_t runs, std::int64_t workers)
    : results_(results), runs_(runs), workers_(workers), next_run_(results.runs_done()), runs_done_(next_run_) {}

Order Dispatcher::exchange(const Report& report, std::string_view rows) {
  const std::scoped_lock held(lock_);
  if (report.cancelled) end();
  if (write_failed_) return {.ends = true};
  try {
    if (report.batch != Report::no_batch) take_in(report, rows);
  } catch (...) {
    write_failed_ = true;  // Nothing may follow a write that failed half way.
    throw;
  }
  if (ended_) return {.ends = true};
  return report.runs_wanted > 0 ? next_batch(report.runs_wanted) : Order{};
}

void Dispatcher::take_in(const Report& report, std::string_view rows) {
  Batch& batch = batches_.at(report.batch);
  batch.runs_left -= report.runs_done;
  runs_done_ += report.runs_done;
  batch.rows += rows;
  batch.bytes += rows.size();
  bytes_waiting_ += rows.size();
  if (report.batch == batches_.begin()->first) return write_due_rows();
  if (batch.rows.size() <= most_bytes_in_memory) return;
  if (!batch.spilled) batch.spilled.reset(std::tmpfile());
  const std::string spill = std::exchange(batch.rows, {});
  std::FILE* file = batch.spilled.get();
  if (file == nullptr || std::fwrite(spill.data(), 1, spill.size(), file) != spill.size())
    output::refuse_writing(spill_name);
}

void Dispatcher::write_due_rows() {
  for (; !batches_.empty(); batches_.erase(batches_.begin())) {
    Batch& batch = batches_.begin()->second;
    if (const File spilled = std::move(batch.spilled)) {
      const auto append = [this](std::string_view piece) { results_.append(piece); };
      if (std::fseek(spilled.get(), 0, SEEK_SET) != 0 || !read_pieces(spilled.get(), append))
        output::refuse_writing(spill_name);
    }
    results_.append(std::exchange(batch.rows, {}));
    bytes_waiting_ -= std::exchange(batch.bytes, 0);
    if (batch.runs_left > 0) return;
  }
}

Order Dispatcher::next_batch(std::int64_t runs_wanted) {
  if (next_run_ == runs_) return {.ends = true};
  if (bytes_waiting_ > most_bytes_waiting) return {};
  // Batches shrink towards the end, so that all workers finish together.
  const std::int64_t runs = std::clamp<std::int64_t>((runs_ - next_run_) / (4 * workers_), 1, runs_wanted);
  batches_[next_run_].runs_left = runs;
  return {.first_run = std::exchange(next_run_, next_run_ + runs), .runs = runs};
}

}  // namespace gridrule::sweep
