#include "runtime/render/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "dsl/source/text.hpp"
#include "runtime/render/chart_parts.hpp"
#include "runtime/render/painter.hpp"

namespace gridrule::picture {
namespace {

using Line = Chart::Line;

constexpr std::size_t most_runs = 1024;

// In pixels.
constexpr double panel_height = 280;
constexpr double small_panel_height = 130;

}  // namespace

Colour on_white(Colour colour) {
  return brightness(colour) > 0.7 ? mix(colour, 0, 1 - 0.7 / brightness(colour)) : colour;
}

Extent steps_of(const Line& line) {
  Extent steps;
  for (const Series::Point& point : line.series.points()) steps.take_in(static_cast<double>(point.step));
  return steps;
}

std::string draw_line(const Line& line, const Panel& panel, const Axis& steps, const Axis& values, int row) {
  std::string path;
  bool joined = false;
  for (const auto [step, value] : line.series.points()) {
    // "h0" makes a lone point a dot.
    if (std::isfinite(value))
      path += fmt::format("{}{:.1f} {:.1f}{}", joined ? 'L' : 'M', Panel::x_of(steps.place(step)),
                          panel.y_of(values.place(value)), joined ? "" : "h0");
    joined = std::isfinite(value);
  }
  const double y = panel.top + 6 + row * legend_row;
  const std::string colour = ir::colour_text(line.colour);
  return stroke(path, colour, 1.8) + stroke(fmt::format("M{} {}h16", legend_left, y), colour, 4) +
         text_at(legend_left + 24, y + 4, line.name, R"(text-anchor="start")");
}

Extent values_of(std::span<const Line> lines) {
  Extent extent;
  for (const Line& line : lines) {
    for (const Series::Point& point : line.series.points()) {
      if (std::isfinite(point.value)) extent.take_in(point.value);
    }
  }
  return extent;
}

void Series::Run::take_in(const Run& other) {
  if (std::isnan(lowest.value) || other.lowest.value < lowest.value) lowest = other.lowest;
  if (std::isnan(highest.value) || other.highest.value > highest.value) highest = other.highest;
}

void Series::add(Point point) {
  if (records_ == 0) first_ = point;
  last_ = point;
  if (records_++ % records_a_run_ != 0) return runs_.back().take_in({point, point});
  if (runs_.size() == most_runs) {
    for (std::size_t i = 0; i < most_runs / 2; ++i) {
      runs_[i] = runs_[2 * i];
      runs_[i].take_in(runs_[2 * i + 1]);
    }
    runs_.resize(most_runs / 2);
    records_a_run_ *= 2;
  }
  runs_.push_back({point, point});
}

std::vector<Series::Point> Series::points() const {
  if (records_ == 0) return {};
  std::vector<Point> all{first_};
  const auto append = [&all](const Point& point) {
    if (point.step > all.back().step) all.push_back(point);
  };
  for (const auto& [lowest, highest] : runs_) {
    append(lowest.step < highest.step ? lowest : highest);
    append(lowest.step < highest.step ? highest : lowest);
  }
  append(last_);
  return all;
}

Chart::Chart(const ir::Program& program) : title_(program.name) {
  const Painter painter(program);
  std::size_t spare = 0;
  for (const ir::SpeciesId species : program.counted_species()) {
    // Two of one colour could not be told apart.
    Colour colour = on_white(painter.colour_of(species));
    while (std::ranges::count(populations_, colour, &Line::colour) > 0) colour = mix(default_colour(spare++), 0, 0.3);
    const ir::Species& described = program.species[species];
    populations_.push_back({described.name, colour, program.layers[described.layer].background == species});
  }
  for (const ir::NamedFunction& measure : program.measures)
    measures_.push_back({measure.name, mix(default_colour(measures_.size()), 0, 0.3)});
}

void Chart::add(Observer& observer) {
  const Named<ir::Datum> measures = observer.measures();
  const Named<Count> populations = observer.populations();
  for (std::size_t i = 0; i < populations.size(); ++i)
    populations_[i].series.add({observer.step(), static_cast<double>(populations[i].second)});
  for (std::size_t i = 0; i < measures.size(); ++i)
    measures_[i].series.add({observer.step(), charted_number(measures[i].second)});
}

std::string Chart::svg() const {
  const Axis step_axis(steps_of(populations_.front()), 8, true, false);
  std::string body;
  Panel panel{.bottom = title_height - panel_gap};
  int longest_name = 0;
  const auto add_panel = [&](std::span<const Line> lines, std::string_view name, const Axis& values, double height) {
    panel = {panel.bottom + panel_gap, panel.bottom + panel_gap + height};
    body += panel.axes(step_axis.ticks(), values.ticks(), name);
    for (int row = 0; const Line& line : lines) {
      body += draw_line(line, panel, step_axis, values, row++);
      longest_name = std::max(longest_name, display_width(line.name));
    }
  };

  const auto has_appeared = [](const Line& line) { return values_of({&line, 1}).high > 0; };
  const bool any_appeared = std::ranges::any_of(populations_, has_appeared);
  for (const bool backgrounds : {false, true}) {
    std::vector<Line> lines = populations_;
    std::erase_if(lines, [&](const Line& line) {
      return line.is_background != backgrounds || (any_appeared && !has_appeared(line));
    });
    if (lines.empty()) continue;
    const double height = backgrounds ? small_panel_height : panel_height;
    add_panel(lines, backgrounds ? "background" : "population",
              Axis({0, values_of(lines).high}, backgrounds ? 4 : 6, true, true),
              std::max(height, static_cast<double>(lines.size()) * legend_row));
  }
  for (const Line& measure : measures_) {
    const Extent values = values_of({&measure, 1});
    if (values.low <= values.high)
      add_panel({&measure, 1}, measure.name, Axis(values, 4, false, true), small_panel_height);
  }
  return chart_page(title_, body + panel.name_across("step"), longest_name, panel.bottom + panel_gap);
}

}  // namespace gridrule::picture
