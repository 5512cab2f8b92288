#include "runtime/sweep/table.hpp"

#include <fmt/format.h>

#include <charconv>
#include <set>

#include "dsl/source/text.hpp"

namespace gridrule::sweep {
namespace {

bool read_whole(std::string_view cell, std::int64_t& number) {
  const auto [stop, error] = std::from_chars(cell.data(), cell.data() + cell.size(), number);
  return error == std::errc() && stop == cell.data() + cell.size();
}

// "file:line:column: message"
std::string one_line(const Diagnostic& failure) {
  if (!failure.span.source) return failure.message;
  const Position position = position_of(failure.span);
  return fmt::format("{}:{}:{}: {}", failure.span.source->name, position.line, position.column, failure.message);
}

}  // namespace

Table::Table(const Experiment& experiment)
    : params_(experiment.varied.size()),
      last_step_(experiment.last_step),
      has_stop_(experiment.model.program().stop.has_value()),
      mark_(experiment.mark()) {
  const ir::Program& program = experiment.model.program();
  std::set<std::string> taken{"run", "seed", "step", "error", "sweep"};
  if (has_stop_) taken.insert("stopped");
  const auto distinct = [&](const char* kind, const std::string& name) {
    return taken.insert(name).second ? name : kind + name;
  };
  output::CsvLine line;
  line.add("run");
  line.add("seed");
  for (const Varied& param : experiment.varied) line.add(distinct("param ", param.name().text));
  line.add("step");
  for (const ir::SpeciesId species : program.counted_species())
    result_names_.push_back(distinct("species ", program.species[species].name));
  for (const ir::NamedFunction& measure : program.measures) result_names_.push_back(distinct("measure ", measure.name));
  for (const std::string& name : result_names_) line.add(name);
  if (has_stop_) line.add("stopped");
  line.add("error");
  line.add("sweep");
  heading_ = line.take();
}

output::CsvLine Table::lead(std::int64_t run, std::int64_t seed, const std::vector<Expr>& values) {
  output::CsvLine line;
  line.add(run + 1);
  line.add(seed);
  // Each as --set would take it.
  for (const Expr& value : values)
    line.add(value.kind == Expr::Kind::number ? ir::Datum::of_number(value.number)
                                              : ir::Datum::of_text(to_text(value)));
  return line;
}

std::string Table::row(output::CsvLine lead, Observer& observer) const {
  lead.add(observer.step());
  for (const auto& [name, population] : observer.populations()) lead.add(population);
  for (const auto& [name, value] : observer.measures()) lead.add(value);
  return finish(lead, ir::Datum::of_truth(observer.stopped()), "");
}

std::string Table::failed_row(output::CsvLine lead, std::int64_t step, const Diagnostic& failure) const {
  lead.add(step);
  for (std::size_t column = 0; column < result_names_.size(); ++column) lead.add("");
  return finish(lead, {}, one_line(failure));
}

std::string Table::finish(output::CsvLine& line, const ir::Datum& stopped, std::string_view error) const {
  if (has_stop_) line.add(stopped);
  line.add(printable(error));
  line.add(mark_);
  return line.take();
}

std::optional<Row> Table::read(std::string_view line) const {
  const std::size_t step_column = 2 + params_;
  const std::size_t columns = step_column + result_names_.size() + (has_stop_ ? 4 : 3);
  std::vector<std::string_view> cells;
  cells.reserve(columns);
  for (std::size_t comma = 0; comma != std::string_view::npos; line.remove_prefix(comma + 1)) {
    comma = output::find_unquoted(line, ',');
    cells.push_back(line.substr(0, comma));
  }
  Row row;
  if (cells.size() != columns || !read_whole(cells[0], row.run) || row.run < 1 || !read_whole(cells[1], row.seed) ||
      !read_whole(cells[step_column], row.step))
    return std::nullopt;
  --row.run;
  row.mark = cells[columns - 1];
  row.error = cells[columns - 2];
  row.ends_run = row.step == last_step_ || !row.error.empty() || (has_stop_ && cells[columns - 3] == "true");
  const auto results = cells.begin() + static_cast<std::ptrdiff_t>(step_column) + 1;
  row.results.assign(results, results + std::ssize(result_names_));
  return row;
}

}  // namespace gridrule::sweep
