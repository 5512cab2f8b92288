#include "runtime/render/chart_declared.hpp"

#include <fmt/format.h>

#include "dsl/source/text.hpp"
#include "runtime/render/label.hpp"

namespace gridrule::picture {
namespace {

constexpr std::size_t most_path_points = 8192;
// In pixels.
constexpr double declared_height = 240;
constexpr double name_height = 34;

std::string lone_ink() { return ir::colour_text(mix(default_colour(0), 0, 0.3)); }

// An axis needs something to span.
Extent or_unit(Extent extent) { return extent.low <= extent.high ? extent : Extent{0, 1}; }

std::string lines_panel(const Panel& panel, const std::vector<Chart::Line>& lines) {
  const Axis steps(steps_of(lines.front()), 8, true, false);
  const Axis values(or_unit(values_of(lines)), 6, false, true);
  std::string svg = panel.axes(steps.ticks(), values.ticks(), "") + panel.name_across("step");
  for (int row = 0; const Chart::Line& line : lines) svg += draw_line(line, panel, steps, values, row++);
  return svg;
}

std::string path_panel(const Panel& panel, const ir::Chart& chart, const std::vector<Point>& points) {
  const auto is_whole = [](Point point) { return std::isfinite(point.x) && std::isfinite(point.y); };
  Extent xs;
  Extent ys;
  for (const Point point : points) {
    if (!is_whole(point)) continue;
    xs.take_in(point.x);
    ys.take_in(point.y);
  }
  const Axis across(or_unit(xs), 8, false, true);
  const Axis up(or_unit(ys), 6, false, true);
  const auto place = [&](Point point) {
    return fmt::format("{:.1f} {:.1f}", Panel::x_of(across.place(point.x)), panel.y_of(up.place(point.y)));
  };
  std::string path;
  bool joined = false;
  for (const Point point : points) {
    if (is_whole(point)) path += joined ? "L" + place(point) : "M" + place(point) + "h0";
    joined = is_whole(point);
  }
  return panel.axes(across.ticks(), up.ticks(), chart.labels[1]) + panel.name_across(chart.labels[0]) +
         stroke(path, lone_ink(), 1.5) + (joined ? stroke("M" + place(points.back()) + "h0", lone_ink(), 8) : "");
}

std::string bars_panel(const Panel& panel, const ir::Chart& chart, const Histogram& bars) {
  const Axis across({bars.low, bars.high}, 8, bars.of_whole_numbers, false);
  const Axis up({0, bars.counts.empty() ? 1 : static_cast<double>(std::ranges::max(bars.counts))}, 6, true, true);
  const double width = plot_width / static_cast<double>(std::max<std::size_t>(bars.counts.size(), 1));
  const double gap = std::min(width / 8, 1.0);
  std::string svg = panel.axes(across.ticks(), up.ticks(), "count") + panel.name_across(chart.labels[0]);
  for (double left = plot_left; const Word count : bars.counts) {
    const double top = panel.y_of(up.place(static_cast<long double>(count)));
    if (count > 0) {
      svg += fmt::format("<rect x=\"{:.2f}\" y=\"{:.1f}\" width=\"{:.2f}\" height=\"{:.1f}\" fill=\"{}\"/>\n",
                         left + gap, top, width - 2 * gap, panel.bottom - top, lone_ink());
    }
    left += width;
  }
  return svg;
}

}  // namespace

void DeclaredCharts::Path::add(Point point) {
  last = point;
  if (records++ % records_a_point != 0) return;
  if (points.size() == most_path_points) {
    for (std::size_t i = 0; i < most_path_points / 2; ++i) points[i] = points[2 * i];
    points.resize(most_path_points / 2);
    records_a_point *= 2;
  }
  points.push_back(point);
}

DeclaredCharts::DeclaredCharts(const ir::Program& program) : title_(program.name) {
  const Painter painter(program);
  for (const ir::Chart& chart : program.charts) {
    Drawn& drawn = charts_.emplace_back(Drawn{.chart = chart});
    if (chart.kind != ir::Chart::Kind::lines) continue;
    const std::vector<Colour> colours =
        line_colours(program, chart, [&](ir::SpeciesId id) { return painter.colour_of(id); });
    for (std::size_t i = 0; i < colours.size(); ++i) drawn.lines.push_back({chart.labels[i], on_white(colours[i])});
  }
}

void DeclaredCharts::add(Observer& observer) {
  last_step_ = observer.step();
  // All or none of them take the record.
  std::vector<std::vector<ir::Datum>> all;
  all.reserve(charts_.size());
  for (const Drawn& drawn : charts_) all.push_back(observer.chart_values(drawn.chart));
  for (auto next = all.begin(); Drawn & drawn : charts_) {
    const std::vector<ir::Datum>& values = *next++;
    for (std::size_t i = 0; i < drawn.lines.size(); ++i)
      drawn.lines[i].series.add({last_step_, charted_number(values[i])});
    if (drawn.chart.kind == ir::Chart::Kind::xy) drawn.path.add({charted_number(values[0]), charted_number(values[1])});
    if (drawn.chart.kind == ir::Chart::Kind::histogram) drawn.bars = histogram_of(values[0], drawn.chart.bins);
  }
}

std::string DeclaredCharts::svg() const {
  std::string body;
  Panel panel{.bottom = title_height - panel_gap - 10};
  int longest_name = 0;
  for (const Drawn& drawn : charts_) {
    const double top = panel.bottom + panel_gap + name_height;
    panel = {top, top + std::max(declared_height, static_cast<double>(drawn.lines.size()) * legend_row)};
    std::string heading = drawn.chart.name;
    if (drawn.chart.kind == ir::Chart::Kind::lines) {
      body += lines_panel(panel, drawn.lines);
    } else if (drawn.chart.kind == ir::Chart::Kind::xy) {
      std::vector<Point> points = drawn.path.points;
      points.push_back(drawn.path.last);
      body += path_panel(panel, drawn.chart, points);
    } else {
      body += bars_panel(panel, drawn.chart, drawn.bars);
      heading += fmt::format(", at step {}", last_step_);
    }
    body += text_at(plot_left, top - 12, heading, R"(font-weight="bold")");
    for (const Chart::Line& line : drawn.lines) longest_name = std::max(longest_name, display_width(line.name));
  }
  return chart_page(title_, body, longest_name, panel.bottom + panel_gap);
}

}  // namespace gridrule::picture
