#include "runtime/terminal/canvas.hpp"

#include <algorithm>

#include "dsl/source/text.hpp"

namespace gridrule::terminal {

Canvas::Canvas(Size size)
    : size_{std::max(size.columns, 0), std::max(size.rows, 0)}, marks_(index_of({0, size_.rows})) {}

bool Canvas::holds(Place place) const {
  return place.column >= 0 && place.column < size_.columns && place.row >= 0 && place.row < size_.rows;
}

std::string Canvas::row_text(int row) const {
  std::string text;
  for (int column = 0; column < size_.columns; ++column) text += at({column, row}).glyph;
  return text;
}

// Half of a wide glyph cannot be shown, so both halves become spaces.
void Canvas::split_wide_glyph(Place place) {
  const int width = at(place).width;
  if (width == 1) return;
  const std::size_t left = index_of(place) - (width == 0 ? 1 : 0);
  marks_[left] = marks_[left + 1] = {.style = marks_[left].style};
}

void Canvas::put(Place place, const Mark& mark) {
  const Place right{place.column + 1, place.row};
  if (mark.width == 2) {
    for (const Place half : {place, right}) put(half, {.style = mark.style});
    if (!holds(place) || !holds(right)) return;
    marks_[index_of(right)] = {"", mark.style, 0};
  } else {
    if (mark.width == 0 || !holds(place)) return;
    split_wide_glyph(place);
  }
  marks_[index_of(place)] = mark;
}

int Canvas::write(Place place, std::string_view text, const Style& style) {
  const std::string safe = printable(text);
  for (const std::string_view glyph : split_glyphs(safe)) {
    const Mark mark{std::string(glyph), style, display_width(glyph)};
    put(place, mark);
    place.column += mark.width;
  }
  return place.column;
}

int Canvas::write(Place place, const Line& line) {
  for (const Piece& piece : line) place.column = write(place, piece.text, piece.style);
  return place.column;
}

void Canvas::fill(const Box& box, const Style& style) {
  const Mark blank{.style = style};
  for (int row = 0; row < box.size.rows; ++row) {
    for (int column = 0; column < box.size.columns; ++column)
      put({box.place.column + column, box.place.row + row}, blank);
  }
}

void Canvas::paste(Place place, const Canvas& other) {
  for (int row = 0; row < other.size_.rows; ++row) {
    for (int column = 0; column < other.size_.columns; ++column)
      put({place.column + column, place.row + row}, other.at({column, row}));
  }
}

int width_of(std::string_view text) { return display_width(printable(text)); }

int width_of(const Line& line) {
  int width = 0;
  for (const Piece& piece : line) width += width_of(piece.text);
  return width;
}

std::string shortened(std::string_view text, int columns) {
  std::string safe = printable(text);
  if (display_width(safe) <= columns) return safe;
  std::string start;
  int left = columns - 1;
  for (const std::string_view glyph : split_glyphs(safe)) {
    left -= display_width(glyph);
    if (left < 0) break;
    start += glyph;
  }
  return columns > 0 ? start + "…" : "";
}

std::string padded(std::string_view text, int columns) {
  const std::string start = shortened(text, columns);
  return start + std::string(std::max(columns - display_width(start), 0), ' ');
}

std::vector<std::string> wrapped(std::string_view text, int columns) {
  const std::string safe = printable(text);
  std::vector<std::string> lines(1);
  int used = 0;
  for (const std::string_view glyph : split_glyphs(safe)) {
    if (used > 0 && used + display_width(glyph) > columns) {
      const std::size_t space = glyph == " " ? std::string::npos : lines.back().rfind(' ');
      const std::string word = space == std::string::npos ? "" : lines.back().substr(space + 1);
      if (space != std::string::npos) lines.back().resize(space);
      lines.push_back(word);
      used = display_width(word);
      if (glyph == " ") continue;
    }
    lines.back() += glyph;
    used += display_width(glyph);
  }
  return lines;
}

}  // namespace gridrule::terminal
