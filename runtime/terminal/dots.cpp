#include "runtime/terminal/dots.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "dsl/source/character.hpp"

namespace gridrule::terminal {

int colour_distance(ir::Colour a, ir::Colour b) {
  int distance = 0;
  for (const int shift : {16, 8, 0}) distance += std::abs((a >> shift & 255) - (b >> shift & 255));
  return distance;
}

Canvas in_half_blocks(const picture::Image& image) {
  Canvas canvas({static_cast<int>(image.width), static_cast<int>(image.height / 2)});
  for (int row = 0; row < canvas.size().rows; ++row) {
    for (int column = 0; column < canvas.size().columns; ++column) {
      const ir::Colour upper = image.at(column, 2 * row);
      const ir::Colour lower = image.at(column, 2 * row + 1);
      if (upper == lower) {
        canvas.put({column, row}, {.style = {.paper = upper}});
      } else {
        canvas.put({column, row}, lower == no_colour ? Mark{"▀", {upper}} : Mark{"▄", {lower, upper}});
      }
    }
  }
  return canvas;
}

Canvas in_braille(const picture::Image& image, ir::Colour backdrop) {
  constexpr char32_t no_dots = 0x2800;
  // Both by row, then column. The thresholds, in eighths, spread a shade's dots evenly.
  constexpr std::array<int, 8> bits{0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80};
  constexpr std::array<int, 8> thresholds{0, 4, 6, 2, 1, 5, 7, 3};
  const auto strength = [&](ir::Colour pixel) { return pixel == no_colour ? 0 : colour_distance(pixel, backdrop); };
  int strongest = 1;
  for (const ir::Colour pixel : image.pixels) strongest = std::max(strongest, strength(pixel));

  Canvas canvas({static_cast<int>(image.width / 2), static_cast<int>(image.height / 4)});
  for (int row = 0; row < canvas.size().rows; ++row) {
    for (int column = 0; column < canvas.size().columns; ++column) {
      char32_t dots = 0;
      for (int dot = 0; dot < 8; ++dot) {
        const int sixteenths = 16 * strength(image.at(2 * column + dot % 2, 4 * row + dot / 2)) / strongest;
        if (sixteenths > 2 * thresholds[dot]) dots |= bits[dot];
      }
      if (dots != 0) canvas.put({column, row}, {to_utf8(no_dots + dots)});
    }
  }
  return canvas;
}

}  // namespace gridrule::terminal
