#include "runtime/terminal/plots.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "runtime/render/chart_parts.hpp"
#include "runtime/terminal/braille.hpp"

namespace gridrule::terminal {
namespace {

using picture::Extent;

bool is_drawn(Point point) { return std::isfinite(point.x) && std::isfinite(point.y); }

std::string brief(double number) {
  const bool is_count = std::floor(number) == number && std::abs(number) < 1e6;
  return is_count ? fmt::to_string(static_cast<Word>(number))
                  : fmt::format("{:.{}g}", number, std::abs(number) < 1e3 || std::abs(number) >= 1e6 ? 3 : 6);
}

// From 0 to 1. Halves, so that no difference overflows.
double share_of(double value, const Extent& extent) {
  return extent.high > extent.low ? (value / 2 - extent.low / 2) / (extent.high / 2 - extent.low / 2) : 0;
}

Canvas draw_curves(const Plot& plot, const Extent& across, const Extent& up, Size size) {
  Braille dots(size);
  const auto dot_of = [&](Point point) {
    return Point{share_of(point.x, across) * (size.columns * braille_dots.columns - 1),
                 (1 - share_of(point.y, up)) * (size.rows * braille_dots.rows - 1)};
  };
  for (const Plot::Curve& curve : plot.curves) {
    for (std::size_t i = 0; i < curve.points.size(); ++i) {
      if (!is_drawn(curve.points[i])) continue;
      const Point end = dot_of(curve.points[i]);
      const Point start = i > 0 && is_drawn(curve.points[i - 1]) ? dot_of(curve.points[i - 1]) : end;
      const auto length = static_cast<int>(std::max(std::abs(end.x - start.x), std::abs(end.y - start.y))) + 1;
      for (int part = 1; part <= length; ++part) {
        const double share = static_cast<double>(part) / length;
        dots.raise(std::lround(std::lerp(start.x, end.x, share)), std::lround(std::lerp(start.y, end.y, share)),
                   curve.colour);
      }
    }
  }
  return dots.canvas();
}

// Where there are more bars than columns, a column shows the highest of its bars.
Canvas draw_bars(const std::vector<Word>& counts, const Extent& up, Size size) {
  constexpr std::array eighths{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  const auto bars = static_cast<int>(counts.size());
  if (bars <= size.columns) size.columns -= size.columns % bars;
  Canvas canvas(size);
  for (int column = 0; column < size.columns; ++column) {
    const int first = column * bars / size.columns;
    const int past = std::max((column + 1) * bars / size.columns, first + 1);
    const Word count = *std::max_element(counts.begin() + first, counts.begin() + past);
    const auto height = static_cast<int>(std::ceil(share_of(static_cast<double>(count), up) * size.rows * 8));
    for (int row = 0; row < size.rows; ++row)
      canvas.put({column, size.rows - 1 - row},
                 {eighths[std::clamp(height - 8 * row, 0, 8)], {picture::default_colour(0)}});
  }
  return canvas;
}

}  // namespace

std::vector<Plot> plots_of(const Playback& playback, const Artist& artist, const std::deque<Sample>& samples) {
  const ir::Program& program = playback.program();
  std::vector<Plot> plots;
  for (std::size_t index = 0; index < program.charts.size(); ++index) {
    const ir::Chart& chart = program.charts[index];
    Plot& plot = plots.emplace_back(Plot{.name = chart.name, .bars = playback.histograms()[index]});
    if (chart.kind == ir::Chart::Kind::xy) {
      plot.across = chart.labels[0];
      plot.curves.push_back({chart.labels[1], picture::default_colour(0), {}});
      for (const Sample& sample : samples)
        plot.curves[0].points.push_back({sample.charts[index][0], sample.charts[index][1]});
    } else if (chart.kind == ir::Chart::Kind::lines) {
      plot.across = "step";
      const auto colours = picture::line_colours(program, chart, [&](ir::SpeciesId id) { return artist.ink_of(id); });
      for (std::size_t line = 0; line < colours.size(); ++line) {
        Plot::Curve& curve = plot.curves.emplace_back(Plot::Curve{chart.labels[line], colours[line], {}});
        for (const Sample& sample : samples)
          curve.points.push_back({static_cast<double>(sample.step), sample.charts[index][line]});
      }
    }
  }
  return plots;
}

Canvas draw_plot(const Plot& plot, Size size) {
  Canvas canvas(size);
  Line heading{{shortened(plot.name, size.columns), strong}};
  for (const Plot::Curve& curve : plot.curves) {
    const int room = size.columns - width_of(heading) - 1;
    if (room > 0) heading.push_back({" " + shortened(curve.name, room), {curve.colour}});
  }
  canvas.write({0, 0}, heading);

  Extent across;
  Extent up;
  for (const Plot::Curve& curve : plot.curves) {
    for (const Point point : curve.points) {
      if (!is_drawn(point)) continue;
      across.take_in(point.x);
      up.take_in(point.y);
    }
  }
  const picture::Histogram& bars = plot.bars;
  if (!bars.counts.empty()) {
    const double margin = bars.of_whole_numbers ? 0.5 : 0;
    across = {bars.low + margin, bars.high - margin};
    up = {0, static_cast<double>(std::ranges::max(bars.counts))};
  }
  if (up.low > up.high) {
    canvas.write({0, 1}, "no numbers", faint);
    return canvas;
  }

  // The dust of rounding would otherwise fill the whole height.
  if (up.high - up.low <= std::abs(up.low) * 1e-12) up.high = up.low;
  // Wide enough for most numbers, so that the picture holds still.
  const int left = std::max({width_of(brief(up.low)), width_of(brief(up.high)), 4}) + 1;
  const Size room{size.columns - left, size.rows - 2};
  if (room.columns < 1 || room.rows < 1) return canvas;
  for (int row = 1; row <= room.rows; ++row) {
    const bool has_number = row == room.rows || (row == 1 && up.high > up.low);
    const std::string number = has_number ? brief(row == room.rows ? up.low : up.high) : "";
    canvas.write({0, row}, fmt::format("{:>{}}{}", number, left - 1, has_number ? "┤" : "│"), faint);
  }
  const Canvas drawn = bars.counts.empty() ? draw_curves(plot, across, up, room) : draw_bars(bars.counts, up, room);
  canvas.paste({left, 1}, drawn);

  const int last_row = size.rows - 1;
  const int begins = canvas.write({left, last_row}, brief(across.low), faint) + 1;
  const int ends = std::max(left + drawn.size().columns - width_of(brief(across.high)), begins);
  if (across.high > across.low) canvas.write({ends, last_row}, brief(across.high), faint);
  const std::string name = shortened(plot.across, ends - begins - 1);
  canvas.write({(begins + ends - width_of(name)) / 2, last_row}, name, faint);
  return canvas;
}

}  // namespace gridrule::terminal
