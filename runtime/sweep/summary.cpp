#include "runtime/sweep/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

namespace gridrule::sweep {
namespace {

constexpr std::int64_t most_points = 65'536;
constexpr std::size_t most_axes = 2;

void check_points(std::int64_t points) {
  if (points <= most_points) return;
  refuse({}, fmt::format("this chart would have {} points, and the limit is {}", points, most_points),
         "take larger steps, or leave out --chart");
}

// NaN for anything but a number or a truth value.
double number_in(std::string_view cell) {
  if (cell == "true" || cell == "false") return cell == "true" ? 1 : 0;
  double number = 0;
  const auto [stop, error] = std::from_chars(cell.data(), cell.data() + cell.size(), number);
  return error == std::errc() && stop == cell.data() + cell.size() ? number : std::nan("");
}

picture::Dimension dimension_of(const Varied& param) {
  picture::Dimension dimension{.name = param.name().text};
  for (std::int64_t index = 0; index < param.size(); ++index) {
    const Expr value = param.value(index);
    dimension.labels.push_back(value.kind == Expr::Kind::text ? value.text : to_text(value));
    if (value.kind == Expr::Kind::number) dimension.numbers.push_back(value.number);
  }
  if (dimension.numbers.size() != dimension.labels.size()) dimension.numbers.clear();
  return dimension;
}

}  // namespace

Summary::Summary(const Experiment& experiment, const Table& table)
    : experiment_(experiment), chart_{.title = experiment.model.program().name} {
  for (std::size_t param = 0; param < experiment.varied.size(); ++param) {
    if (experiment.varied[param].size() > 1) params_.push_back(param);
  }
  params_.empty() ? draw_against_steps() : draw_against_params();
  std::vector<std::string> names = table.result_names();
  if (experiment.model.program().stop && !params_.empty()) names.emplace_back("last step");
  const std::size_t points = chart_.across.labels.size() * (chart_.up ? chart_.up->labels.size() : 1);
  for (std::string& name : names) chart_.quantities.push_back({std::move(name), std::vector<picture::Tally>(points)});
}

void Summary::draw_against_params() {
  const Varied& first = experiment_.varied[params_[0]];
  const Varied* second = params_.size() > 1 ? &experiment_.varied[params_[1]] : nullptr;
  check_points(first.size() * (second != nullptr ? second->size() : 1));
  chart_.across = dimension_of(first);
  if (second != nullptr) chart_.up = dimension_of(*second);
}

void Summary::draw_against_steps() {
  if (!experiment_.every)
    refuse({}, "--chart needs something to draw against", "--vary a param, or add --every N to draw against the step");
  const std::int64_t every = *experiment_.every;
  check_points((experiment_.last_step - experiment_.first_step) / every + 1);
  chart_.across.name = "step";
  for (std::int64_t step = experiment_.first_step;;
       step = std::min(step + every - step % every, experiment_.last_step)) {
    chart_.across.labels.push_back(std::to_string(step));
    chart_.across.numbers.push_back(static_cast<double>(step));
    if (step == experiment_.last_step) return;
  }
}

std::size_t Summary::point_of(const Row& row) const {
  if (params_.empty()) {
    const std::vector<double>& steps = chart_.across.numbers;
    return std::lower_bound(steps.begin(), steps.end() - 1, static_cast<double>(row.step)) - steps.begin();
  }
  const std::int64_t up = chart_.up ? experiment_.choice(row.run, params_[1]) : 0;
  return experiment_.choice(row.run, params_[0]) + up * chart_.across.labels.size();
}

void Summary::add(const Row& row) {
  if (row.step == experiment_.first_step) unfinished_.clear();  // The run may have been cut off, and begun again.
  if (row.ends_run || params_.empty()) {
    Sample& sample = unfinished_.emplace_back(Sample{point_of(row), {}});
    std::ranges::transform(row.results, std::back_inserter(sample.results), number_in);
    sample.results.push_back(static_cast<double>(row.step));
  }
  if (!row.ends_run) return;
  const std::vector<Sample> samples = std::exchange(unfinished_, {});
  if (!row.error.empty()) return;
  ++runs_;
  for (const auto& [point, results] : samples) {
    for (std::size_t result = 0; result < chart_.quantities.size(); ++result)
      chart_.quantities[result].tallies[point].add(results[result]);
  }
}

std::string Summary::svg() const {
  picture::SweepChart chart = chart_;
  // What the author chose to measure comes first.
  std::ranges::rotate(chart.quantities,
                      chart.quantities.begin() + std::ssize(experiment_.model.program().counted_species()));
  chart.caption = runs_ == experiment_.runs() ? fmt::format("{} runs", runs_)
                                              : fmt::format("{} of {} runs", runs_, experiment_.runs());
  if (!params_.empty())
    chart.caption +=
        experiment_.model.program().stop ? ", at their last step" : fmt::format(", at step {}", experiment_.last_step);
  for (std::size_t param = most_axes; param < params_.size(); ++param)
    chart.caption +=
        (param == most_axes ? ", over all values of " : " and ") + experiment_.varied[params_[param]].name().text;
  return svg_of(chart);
}

}  // namespace gridrule::sweep
