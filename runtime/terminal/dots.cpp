#include "runtime/terminal/dots.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "runtime/terminal/braille.hpp"

namespace gridrule::terminal {

int colour_distance(ir::Colour a, ir::Colour b) {
  int distance = 0;
  for (const int shift : {16, 8, 0}) distance += std::abs((a >> shift & 255) - (b >> shift & 255));
  return distance;
}

ir::Colour legible_on(ir::Colour paper) {
  return colour_distance(paper, white) < colour_distance(paper, 0) ? picture::dark : white;
}

Style legible(ir::Colour ink, ir::Colour paper) {
  return {paper != no_colour && colour_distance(ink, paper) < least_contrast ? legible_on(paper) : ink, paper};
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
  // By row, then column. The thresholds, in eighths, spread a shade's dots evenly.
  constexpr std::array<int, 8> thresholds{0, 4, 6, 2, 1, 5, 7, 3};
  const auto strength = [&](ir::Colour pixel) { return pixel == no_colour ? 0 : colour_distance(pixel, backdrop); };
  int strongest = 1;
  for (const ir::Colour pixel : image.pixels) strongest = std::max(strongest, strength(pixel));

  Braille dots({static_cast<int>(image.width / 2), static_cast<int>(image.height / 4)});
  for (Word y = 0; y < image.height; ++y) {
    for (Word x = 0; x < image.width; ++x) {
      if (16 * strength(image.at(x, y)) / strongest > 2 * thresholds[y % 4 * 2 + x % 2]) dots.raise(x, y, no_colour);
    }
  }
  return dots.canvas();
}

}  // namespace gridrule::terminal
