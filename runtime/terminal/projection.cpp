#include "runtime/terminal/projection.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "dsl/ir/evaluate.hpp"

#include "runtime/terminal/braille.hpp"

namespace gridrule::terminal {
namespace {

using picture::blocks_in;

constexpr Word closest_zoom = 4;
constexpr Word closest_fitting_zoom = 3;

Word scroll_within(Word wanted, Word full, Word room) {
  return full <= room ? (full - room) / 2 : std::clamp<Word>(wanted, 0, full - room);
}

// How far to scroll so that a stretch comes into a window.
int scroll_to_show(int start, int length, int room) { return std::min(start, std::max(start + length - room, 0)); }

}  // namespace

Word fitting_zoom(const Sheet& sheet, Size area) {
  const auto fits = [&](Word zoom) { return Projection(sheet, area, {zoom}).shows_all(); };
  for (Word zoom = sheet.trail ? 1 : closest_fitting_zoom; zoom > 0; --zoom) {
    if (fits(zoom)) return zoom;
  }
  Word too_small = 0;
  Word enough = 2 * std::max(sheet.grid.width, sheet.grid.height);
  while (enough - too_small > 1) {
    const Word middle = std::midpoint(too_small, enough);
    (fits(-middle) ? enough : too_small) = middle;
  }
  return -enough;
}

Projection::Projection(const Sheet& sheet, Size area, const Camera& camera)
    : sheet_(sheet),
      area_{std::max(area.columns, 1), std::max(area.rows, 1)},
      fitted_(camera.zoom == 0),
      zoom_(fitted_ ? fitting_zoom(sheet, area) : camera.zoom) {
  if (in_dots()) {
    dots_ = sheet.braille ? Size{2, 4} : Size{1, 2};
    block_ = -zoom_;
  } else {
    // Two columns are as wide as a row is high. Words get a space between them.
    const auto rows = static_cast<int>(zoom_);
    cell_ = {std::max(2 * rows, sheet.text_width > 2 ? (sheet.text_width + 2) / 2 * 2 : 2), rows};
  }
  if (sheet.trail) sheet_.grid.height = std::max(area_.rows / cell_.rows, 1) * dots_.rows;
  const Word overhang = !sheet.hexagonal ? 0 : (sheet.grid.wrap_x ? cell_.columns / 2 : shift_of(0));
  full_columns_ = blocks_in(blocks_across() * cell_.columns + overhang, dots_.columns);
  full_rows_ = blocks_in(blocks_in(height(), block_height()) * cell_.rows, dots_.rows);
  left_ = scroll_within(camera.left + (camera.origin.x - sheet.origin.x) / block_ * cell_.columns / dots_.columns,
                        full_columns_, area_.columns);
  top_ = scroll_within(camera.top + (camera.origin.y - sheet.origin.y) / block_ * cell_.rows / dots_.rows, full_rows_,
                       area_.rows);
}

Word Projection::shift_of(Word y) const {
  return sheet_.hexagonal ? (height() - 1 - y) * cell_.columns / (2 * block_) : 0;
}

std::optional<Cell> Projection::cell_at_dot(Place dot) const {
  const Word down = top_ * dots_.rows + dot.row;
  const Word y = down / cell_.rows * block_height();
  if (down < 0 || y >= height()) return std::nullopt;
  const Word shift = shift_of(y);
  const Word turned = sheet_.grid.wrap_x ? shift / cell_.columns : 0;
  const Word across = left_ * dots_.columns + dot.column - (shift - turned * cell_.columns);
  if (across < 0 || across / cell_.columns >= blocks_across()) return std::nullopt;
  return Cell{sheet_.origin.x + ir::floored_mod(across / cell_.columns - turned, blocks_across()) * block_,
              sheet_.origin.y + y};
}

std::optional<Cell> Projection::cell_at(Place place) const {
  if (place.column < 0 || place.column >= area_.columns || place.row < 0 || place.row >= area_.rows)
    return std::nullopt;
  std::optional<Cell> cell = cell_at_dot({place.column * dots_.columns, place.row * dots_.rows});
  if (cell && sheet_.trail) cell->y = 0;
  return cell;
}

Box Projection::box_of(Cell cell) const {
  cell = {cell.x - sheet_.origin.x, cell.y - sheet_.origin.y};
  const Word row = cell.y / block_height();
  Word across = cell.x / block_ * cell_.columns + shift_of(row * block_height());
  if (sheet_.grid.wrap_x) across %= blocks_across() * cell_.columns;
  const auto near = [](Word place) { return static_cast<int>(std::clamp<Word>(place, -(1 << 30), 1 << 30)); };
  return {{near(across / dots_.columns - left_), near(row * cell_.rows / dots_.rows - top_)}, cell_};
}

Point Projection::braille_dots_a_cell() const {
  const auto block = static_cast<double>(block_);
  return {static_cast<double>(cell_.columns * braille_dots.columns) / dots_.columns / block,
          static_cast<double>(cell_.rows * braille_dots.rows) / dots_.rows / block};
}

picture::Viewport Projection::viewport() const {
  const Point cell = braille_dots_a_cell();
  const double slant = sheet_.hexagonal ? (static_cast<double>(height()) - 0.5) / 2 * cell.x : 0;
  // The middle of a cell lies between two dots. This gives it to one, as otherwise a line through it would raise both.
  constexpr double nudge = 1e-6;
  const Point corner{slant - static_cast<double>(left_) * braille_dots.columns - nudge,
                     -static_cast<double>(top_) * braille_dots.rows - nudge};
  return {{corner, cell, sheet_.hexagonal},
          {sheet_.cells(), block_of_figures(), picture::Effort::quick, !in_dots()},
          sheet_.grid.wrap_x,
          Word{area_.columns} * braille_dots.columns,
          Word{area_.rows} * braille_dots.rows};
}

std::optional<picture::Pointer> Projection::pointer_at(Place place) const {
  const std::optional<Cell> cell = cell_at(place);
  if (!cell) return std::nullopt;
  if (!sheet_.exact || sheet_.hexagonal) return pointer_at(*cell);
  const picture::Viewport seen = viewport();
  const picture::Region& region = seen.sight().region;
  Point point = seen.place_of({(place.column + 0.5) * braille_dots.columns, (place.row + 0.5) * braille_dots.rows});
  // The last character may be only half filled.
  constexpr double hair = 1e-6;
  point = {std::min(point.x, static_cast<double>(region.width) - hair),
           std::min(point.y, static_cast<double>(region.height) - hair)};
  const Point corner{std::floor(point.x), std::floor(point.y)};
  const Point dots = braille_dots_a_cell();
  return picture::Pointer{{region.left + static_cast<Word>(corner.x), region.top + static_cast<Word>(corner.y)},
                          {point.x - corner.x, point.y - corner.y},
                          std::hypot(braille_dots.columns / dots.x, braille_dots.rows / dots.y) / 2};
}

picture::Pointer Projection::pointer_at(Cell cell) const {
  return {.cell = cell, .slack = sheet_.exact ? static_cast<double>(block_) * picture::shape_reach : 0};
}

Camera Projection::panned(Place by) const {
  return {fitted_ ? 0 : zoom_, left_ + by.column, top_ + by.row, sheet_.origin};
}

Camera Projection::zoomed(bool in, Place anchor) const {
  const Word fitting = fitting_zoom(sheet_, area_);
  Word zoom = 0;
  if (in) {
    zoom = zoom_ < -1 ? zoom_ / 2 : std::clamp<Word>(zoom_ + 1, 1, closest_zoom);
  } else {
    zoom = std::max(zoom_ > 1 ? zoom_ - 1 : (zoom_ == 1 ? -1 : zoom_ * 2), std::min<Word>(fitting, -1));
  }
  if (zoom == fitting) return {};
  const Projection next(sheet_, area_, {zoom});
  const auto kept = [](Word scroll, int at, Word full, Word next_full) {
    return static_cast<Word>(Count{2 * (scroll + at) + 1} * next_full / (Count{2} * full)) - at;
  };
  return {zoom, kept(left_, anchor.column, full_columns_, next.full_columns_),
          kept(top_, anchor.row, full_rows_, next.full_rows_), sheet_.origin};
}

Camera Projection::showing(Cell cell) const {
  const Box box = box_of(cell);
  return panned({scroll_to_show(box.place.column, box.size.columns, area_.columns),
                 scroll_to_show(box.place.row, box.size.rows, area_.rows)});
}

}  // namespace gridrule::terminal
