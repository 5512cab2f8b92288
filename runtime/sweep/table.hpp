// The columns of a sweep's CSV:
//
//   run, seed, PARAM..., step, SPECIES..., MEASURE..., stopped (if the world has `stop`), error, sweep
//
// They say all that resuming needs: `sweep` is the experiment's mark, the first seed is the sweep's, and a run's last
// row has the last step, a true `stopped` or an error.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/output/csv.hpp"
#include "runtime/sweep/experiment.hpp"

namespace gridrule::sweep {

// A row as it is read back. Its texts are still quoted.
struct Row {
  std::int64_t run = 0;
  std::int64_t seed = 0;
  std::int64_t step = 0;
  std::vector<std::string_view> results;  // The species, then the measures.
  bool ends_run = false;
  std::string_view error;
  std::string_view mark;
};

class Table {
 public:
  explicit Table(const Experiment& experiment);

  [[nodiscard]] const std::string& mark() const { return mark_; }
  [[nodiscard]] const std::string& heading() const { return heading_; }
  [[nodiscard]] const std::vector<std::string>& result_names() const { return result_names_; }

  // The cells that all rows of one run begin with.
  static output::CsvLine lead(std::int64_t run, std::int64_t seed, const std::vector<Expr>& values);
  // Throws RunError if a measure fails.
  std::string row(output::CsvLine lead, Observer& observer) const;
  [[nodiscard]] std::string failed_row(output::CsvLine lead, std::int64_t step, const Diagnostic& failure) const;

  // `line` has no line end. Gives nothing if it is not in this form.
  [[nodiscard]] std::optional<Row> read(std::string_view line) const;

 private:
  std::string finish(output::CsvLine& line, const ir::Datum& stopped, std::string_view error) const;

  std::size_t params_;
  std::int64_t last_step_;
  bool has_stop_;
  std::string mark_;
  std::vector<std::string> result_names_;
  std::string heading_;
};

}  // namespace gridrule::sweep
