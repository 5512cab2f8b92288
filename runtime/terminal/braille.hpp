// Coloured dots, 2 by 4 to a character, to be laid over a canvas.
#pragma once

#include <cstdint>
#include <vector>

#include "runtime/render/viewport.hpp"
#include "runtime/terminal/canvas.hpp"

namespace gridrule::terminal {

constexpr Size braille_dots{2, 4};

class Braille {
 public:
  explicit Braille(Size size) : size_(size), characters_(static_cast<std::size_t>(size.columns) * size.rows) {}

  // A character has the ink of its last dot. Dots outside are left out.
  void raise(Word x, Word y, ir::Colour ink);
  // Where a dot is covered by half or more.
  template <class Thing>
  void draw(const picture::Viewport& viewport, const Thing& thing) {
    viewport.cover(thing, [&](Word x, Word y, double share) {
      if (share >= 0.5) raise(x, y, thing.colour);
    });
  }
  [[nodiscard]] bool has_dots(Place place) const { return at(place).dots != 0; }
  [[nodiscard]] ir::Colour ink_at(Place place) const { return at(place).ink; }
  // With the dots of `under` too, if that is braille.
  [[nodiscard]] std::string glyph_at(Place place, std::string_view under = {}) const;
  // The dots alone.
  [[nodiscard]] Canvas canvas() const;

 private:
  struct Character {
    std::uint8_t dots = 0;
    ir::Colour ink = no_colour;
  };
  [[nodiscard]] const Character& at(Place place) const { return characters_[place.row * size_.columns + place.column]; }

  Size size_;
  std::vector<Character> characters_;
};

bool is_braille(std::string_view glyph);

}  // namespace gridrule::terminal
