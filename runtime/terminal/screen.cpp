#include "runtime/terminal/screen.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <iterator>
#include <utility>

namespace gridrule::terminal {
namespace {

// Terminals that know these show a frame all at once; the others ignore them.
constexpr std::string_view begin_frame = "\x1b[?2026h";
constexpr std::string_view end_frame = "\x1b[?2026l";

std::array<int, 3> channels(ir::Colour colour) { return {colour >> 16, colour >> 8 & 255, colour & 255}; }

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

// `selector` is 38 for ink and 48 for paper.
void append_colour(std::string& output, int selector, ir::Colour colour, ColourDepth depth) {
  const auto end = std::back_inserter(output);
  const auto [red, green, blue] = channels(colour);
  if (colour == no_colour) {
    fmt::format_to(end, FMT_COMPILE("{};"), selector + 1);
  } else if (depth == ColourDepth::indexed) {
    fmt::format_to(end, FMT_COMPILE("{};5;{};"), selector, colour);
  } else {
    fmt::format_to(end, FMT_COMPILE("{};2;{};{};{};"), selector, red, green, blue);
  }
}

// Terminals agree that ASCII, lines, blocks and braille take one column. On emoji they differ.
bool has_sure_width(const std::string& glyph) {
  return glyph.size() == 1 || (glyph.size() == 3 && ((glyph >= "─" && glyph <= "▟") || (glyph >= "⠀" && glyph <= "⣿")));
}

}  // namespace

ColourDepth colour_depth_of_environment() {
  if (!variable("NO_COLOR").empty()) return ColourDepth::none;
  const std::string_view claim = variable("COLORTERM");
  return claim == "truecolor" || claim == "24bit" ? ColourDepth::full : ColourDepth::indexed;
}

int colour_index(ir::Colour colour) {
  // 16 to 231 are a cube with the levels 0, 95, 135, ... 255; 232 to 255 are the greys 8, 18, ... 238.
  const std::array<int, 3> parts = channels(colour);
  const int grey = std::clamp(((parts[0] + parts[1] + parts[2]) / 3 - 3) / 10, 0, 23);
  int cube = 0;
  int cube_error = 0;
  int grey_error = 0;
  for (const int part : parts) {
    const int level = part < 48 ? 0 : std::max((part - 35) / 40, 1);
    const int from_cube = part - (level == 0 ? 0 : 55 + 40 * level);
    const int from_grey = part - (8 + 10 * grey);
    cube = cube * 6 + level;
    cube_error += from_cube * from_cube;
    grey_error += from_grey * from_grey;
  }
  return grey_error < cube_error ? 232 + grey : 16 + cube;
}

std::string Screen::update(Canvas frame) {
  if (frame.size() != shown_.size()) {
    output_ = "\x1b[0m\x1b[2J";
    shown_ = Canvas(frame.size());
    style_ = {};
    cursor_.reset();
  }
  for (int row = 0; row < frame.size().rows; ++row) {
    for (int column = 0; column < frame.size().columns; ++column) {
      const Mark& mark = frame.at({column, row});
      const Mark& old = shown_.at({column, row});
      if (mark.width == 0 || mark == old) continue;
      if (mark.glyph != old.glyph || as_shown(mark.style) != as_shown(old.style)) write({column, row}, mark);
    }
  }
  shown_ = std::move(frame);
  return output_.empty() ? "" : fmt::format("{}{}{}", begin_frame, std::exchange(output_, {}), end_frame);
}

Style Screen::as_shown(Style style) const {
  for (ir::Colour* colour : {&style.ink, &style.paper}) {
    if (depth_ == ColourDepth::none) *colour = no_colour;
    if (depth_ == ColourDepth::indexed && *colour != no_colour) *colour = colour_index(*colour);
  }
  return style;
}

void Screen::move_to(Place place) {
  if (cursor_ != place)
    fmt::format_to(std::back_inserter(output_), FMT_COMPILE("\x1b[{};{}H"), place.row + 1, place.column + 1);
  cursor_ = place;
}

void Screen::use(const Style& style) {
  if (style == style_) return;
  output_ += "\x1b[";
  if (style.bold != style_.bold || style.dim != style_.dim || style.reverse != style_.reverse) {
    output_ += fmt::format("0;{}{}{}", style.bold ? "1;" : "", style.dim ? "2;" : "", style.reverse ? "7;" : "");
    style_ = {};
  }
  if (style.ink != style_.ink) append_colour(output_, 38, style.ink, depth_);
  if (style.paper != style_.paper) append_colour(output_, 48, style.paper, depth_);
  output_.back() = 'm';
  style_ = style;
}

void Screen::write(Place place, const Mark& mark) {
  move_to(place);
  use(as_shown(mark.style));
  if (mark.width == 2) {
    // A terminal that draws it narrow would leave the old right half.
    output_ += "  ";
    cursor_.reset();
    move_to(place);
  }
  output_ += mark.glyph;
  cursor_ = has_sure_width(mark.glyph) ? std::optional(Place{place.column + 1, place.row}) : std::nullopt;
}

}  // namespace gridrule::terminal
