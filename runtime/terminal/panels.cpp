#include "runtime/terminal/panels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "runtime/terminal/plots.hpp"

namespace gridrule::terminal {
namespace {

// A dialog's border and the space inside it.
constexpr Size dialog_frame{4, 2};

std::string repeated(std::string_view glyph, int times) {
  std::string text;
  for (int i = 0; i < times; ++i) text += glyph;
  return text;
}

Line label_of(const Series& series, int columns) {
  const int room = columns - width_of(series.swatch.text) - 1;
  const std::string value = shortened(series.value, std::max(room - width_of(series.name) - 1, room / 2));
  return {series.swatch, {" " + padded(series.name, room - width_of(value) - 1)}, {" " + value, strong}};
}

Piece spark_of(const Series& series, int columns) {
  return {sparkline(series.past, columns), {.ink = series.colour, .dim = series.colour == no_colour}};
}

// When there is no room for all, measures come first, and last the species that are absent.
int dullness(const Series& series) {
  if (series.is_measure) return 0;
  return std::ranges::count(series.past, 0.0) < std::ssize(series.past) ? 1 : 2;
}

// One line each, in as many columns as there is room for. Where they do not all fit, the last line says so.
void draw_compact_series(Canvas& canvas, std::vector<Series> all, const Box& box, bool with_sparklines = true) {
  const int abreast = std::max((box.size.columns + 1) / series_columns, 1);
  const int width = box.size.columns / abreast;
  const int room = abreast * box.size.rows;
  const auto count = static_cast<int>(all.size());
  if (count > room)
    std::stable_sort(all.begin(), all.end(),
                     [](const Series& a, const Series& b) { return dullness(a) < dullness(b); });
  for (int index = 0; index < std::min(count, room); ++index) {
    const Place place{box.place.column + index % abreast * width, box.place.row + index / abreast};
    if (index == room - 1 && index > 0 && count > room) {
      canvas.write(place, fmt::format("   and {} more", count - index), faint);
      return;
    }
    const int label = with_sparklines ? std::min(22, width * 3 / 4) : width - (abreast > 1 ? 3 : 0);
    const int end = canvas.write(place, label_of(all[index], label));
    if (with_sparklines)
      canvas.write({end + 1, place.row}, {spark_of(all[index], width - label - (abreast > 1 ? 3 : 1))});
  }
}

// The numbers, and under them as many of the plots as fit: one under another beside the picture, else abreast.
void draw_plots(Canvas& canvas, const Scene& scene, const Panes& panes) {
  constexpr int most_plot_rows = 14;
  constexpr int least_plot_columns = 24;
  const Box& box = panes.series;
  const auto plots = static_cast<int>(scene.plots.size());
  const int spare = std::max(box.size.rows - plots * (least_plot_rows + 3), box.size.rows / 4);
  const int legend = panes.series_beside ? std::min(static_cast<int>(scene.series.size()), spare) : 1;
  if (box.size.rows < 1) return;
  draw_compact_series(canvas, scene.series, {box.place, {box.size.columns, legend}}, false);
  const int rows = box.size.rows - legend;
  const int room = panes.series_beside ? rows / (least_plot_rows + 1) : box.size.columns / least_plot_columns;
  const int shown = rows < least_plot_rows ? 0 : std::min(plots, room);
  for (int index = 0; index < shown; ++index) {
    const int each = panes.series_beside ? std::min(rows / shown, most_plot_rows) : box.size.columns / shown;
    const Box part = panes.series_beside ? Box{{0, index * each + 1}, {box.size.columns, each - 1}}
                                         : Box{{index * each, 0}, {each - 2, rows}};
    Plot plot = scene.plots[index];
    if (index == shown - 1 && shown < plots) plot.name += fmt::format(" ({} more)", plots - shown);
    canvas.paste({box.place.column + part.place.column, box.place.row + legend + part.place.row},
                 draw_plot(plot, part.size));
  }
}

}  // namespace

std::string sparkline(std::span<const double> values, int columns) {
  constexpr std::array<std::string_view, 7> bars{"▁", "▂", "▃", "▄", "▅", "▆", "▇"};
  values = values.last(std::min<std::size_t>(values.size(), std::max(columns, 0)));
  // Halves, so that no difference overflows.
  double least = std::numeric_limits<double>::max();
  double greatest = -least;
  for (const double value : values) {
    if (!std::isfinite(value)) continue;
    least = std::min(least, value / 2);
    greatest = std::max(greatest, value / 2);
  }
  std::string line;
  for (const double value : values) {
    const double share = greatest > least ? (value / 2 - least) / (greatest - least) : 0;
    line += std::isfinite(value) ? bars[std::lround(share * (bars.size() - 1))] : " ";
  }
  return line;
}

void draw_series(Canvas& canvas, const Scene& scene, const Panes& panes) {
  if (!scene.plots.empty()) return draw_plots(canvas, scene, panes);
  const Box& box = panes.series;
  const int rows_each = std::min(box.size.rows / std::max(static_cast<int>(scene.series.size()), 1), 3);
  if (!panes.series_beside || rows_each < 2) {
    draw_compact_series(canvas, scene.series, box);
    return;
  }
  Place place = box.place;
  for (const Series& series : scene.series) {
    canvas.write(place, label_of(series, box.size.columns));
    canvas.write({place.column + 3, place.row + 1}, {spark_of(series, box.size.columns - 3)});
    place.row += rows_each;
  }
  const std::vector<std::string> about = wrapped(scene.facts.description, box.size.columns);
  const int first_row = box.place.row + box.size.rows - static_cast<int>(about.size());
  for (int row = 0; first_row >= place.row && row < std::ssize(about); ++row)
    canvas.write({place.column, first_row + row}, about[row], faint);
}

void draw_bar(Canvas& canvas, int row, const std::vector<Line>& items, const Line& on_the_right) {
  constexpr int gap = 3;
  const int right = canvas.size().columns - 1 - width_of(on_the_right);
  int column = 1;
  for (const Line& item : items) {
    if (column > 1 && column + width_of(item) + gap > right) break;
    column = canvas.write({column, row}, item) + gap;
  }
  if (column <= right) canvas.write({right, row}, on_the_right);
}

Size dialog_room(Size window) {
  return {std::max(window.columns - dialog_frame.columns, 1), std::max(window.rows - 2 - dialog_frame.rows, 1)};
}

void draw_dialog(Canvas& canvas, const Box& area, const Dialog& dialog, int first_line) {
  const Size room{area.size.columns - dialog_frame.columns, area.size.rows - dialog_frame.rows};
  const auto lines = static_cast<int>(dialog.lines.size());
  if (room.columns < 1 || room.rows < 1 || lines == 0) return;
  int widest = width_of(dialog.title.text) + 2;
  for (const Line& line : dialog.lines) widest = std::max(widest, width_of(line));
  Canvas text({std::min(widest, room.columns), std::min(lines, room.rows)});
  first_line = std::clamp(first_line, 0, lines - text.size().rows);
  for (int row = 0; row < text.size().rows; ++row) text.write({0, row}, dialog.lines[first_line + row]);

  const Size size{text.size().columns + dialog_frame.columns, text.size().rows + dialog_frame.rows};
  const Style border = dialog.title.style.ink == no_colour ? faint : Style{dialog.title.style.ink};
  const std::string rule = repeated("─", size.columns - 2);
  Canvas box(size);
  box.write({0, 0}, fmt::format("╭{}╮", rule), border);
  box.write({2, 0}, fmt::format(" {} ", shortened(dialog.title.text, size.columns - 6)), dialog.title.style);
  for (int row = 1; row < size.rows - 1; ++row)
    box.write({0, row}, fmt::format("│{:{}}│", "", size.columns - 2), border);
  box.write({0, size.rows - 1}, fmt::format("╰{}╯", rule), border);
  if (const int more = lines - first_line - text.size().rows; more > 0)
    box.write({2, size.rows - 1}, shortened(fmt::format(" {} more lines ", more), size.columns - 4), faint);
  box.paste({2, 1}, text);

  const Size spare{area.size.columns - size.columns, area.size.rows - size.rows};
  // In the order of Dialog::Side.
  const std::array<Place, 4> offsets{
      {{spare.columns / 2, spare.rows / 2}, {spare.columns / 2, spare.rows}, {0, 0}, {spare.columns, 0}}};
  const Place offset = offsets[static_cast<std::size_t>(dialog.side)];
  canvas.paste({area.place.column + offset.column, area.place.row + offset.row}, box);
}

}  // namespace gridrule::terminal
