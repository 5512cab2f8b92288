#include "runtime/terminal/braille.hpp"

#include <array>

#include "dsl/source/character.hpp"

namespace gridrule::terminal {

// U+2800 to U+28FF, whose low byte holds the dots.
bool is_braille(std::string_view glyph) {
  return glyph.size() == 3 && glyph[0] == '\xe2' && (static_cast<unsigned char>(glyph[1]) & 0xfc) == 0xa0;
}

void Braille::raise(Word x, Word y, ir::Colour ink) {
  // By row, then column.
  constexpr std::array<std::uint8_t, 8> bits{0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80};
  if (x < 0 || y < 0 || x / 2 >= size_.columns || y / 4 >= size_.rows) return;
  Character& character = characters_[y / 4 * size_.columns + x / 2];
  character.dots |= bits[y % 4 * 2 + x % 2];
  character.ink = ink;
}

std::string Braille::glyph_at(Place place, std::string_view under) const {
  constexpr char32_t no_dots = 0x2800;
  const int raised = is_braille(under) ? (under[1] & 0x03) << 6 | (under[2] & 0x3f) : 0;
  return to_utf8(no_dots + (at(place).dots | raised));
}

Canvas Braille::canvas() const {
  Canvas canvas(size_);
  for (Place place; place.row < size_.rows; ++place.row) {
    for (place.column = 0; place.column < size_.columns; ++place.column) {
      if (has_dots(place)) canvas.put(place, {glyph_at(place), {ink_at(place)}});
    }
  }
  return canvas;
}

}  // namespace gridrule::terminal
