// What a window of text holds.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "dsl/ir/colour.hpp"

namespace gridrule::terminal {

// The terminal's own ink or paper.
constexpr ir::Colour no_colour = -1;

struct Style {
  ir::Colour ink = no_colour;
  ir::Colour paper = no_colour;
  bool bold = false;
  bool dim = false;
  bool reverse = false;

  bool operator==(const Style&) const = default;
};
constexpr Style strong{.bold = true};
constexpr Style faint{.dim = true};

// Counted from 0 at the top left.
struct Place {
  int column = 0;
  int row = 0;

  bool operator==(const Place&) const = default;
};

struct Size {
  int columns = 0;
  int rows = 0;

  bool operator==(const Size&) const = default;
};

struct Box {
  Place place;
  Size size;
};

struct Mark {
  std::string glyph = " ";
  Style style;
  int width = 1;  // 0 for the right half of a wide glyph.

  bool operator==(const Mark&) const = default;
};

struct Piece {
  std::string text;
  Style style;
};
using Line = std::vector<Piece>;

// Whatever falls outside it is left out.
class Canvas {
 public:
  explicit Canvas(Size size = {});

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] bool holds(Place place) const;
  [[nodiscard]] const Mark& at(Place place) const { return marks_[index_of(place)]; }
  [[nodiscard]] std::string row_text(int row) const;

  // The glyph must be printable.
  void put(Place place, const Mark& mark);
  // Any text: control characters are written out. These give the column after it.
  int write(Place place, std::string_view text, const Style& style = {});
  int write(Place place, const Line& line);
  void fill(const Box& box, const Style& style = {});
  void paste(Place place, const Canvas& other);

 private:
  [[nodiscard]] std::size_t index_of(Place place) const { return place.row * size_.columns + place.column; }
  void split_wide_glyph(Place place);

  Size size_;
  std::vector<Mark> marks_;
};

// In columns, as Canvas::write shows it.
int width_of(std::string_view text);
int width_of(const Line& line);
// Made printable, and cut short with an ellipsis if it is wider.
std::string shortened(std::string_view text, int columns);
// The same, then filled out with spaces.
std::string padded(std::string_view text, int columns);
// Broken between words where it can be.
std::vector<std::string> wrapped(std::string_view text, int columns);

}  // namespace gridrule::terminal
