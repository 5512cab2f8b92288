// Rectangles of colours, and how colours combine.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "dsl/ir/colour.hpp"
#include "dsl/ir/function.hpp"

namespace gridrule::picture {

using ir::Colour;
using ir::Word;

// Of a background that names no colour.
constexpr Colour dark = 0x14161c;
constexpr Colour pale = 0xe8e6df;

struct Image {
  Word width = 0;
  Word height = 0;
  std::vector<Colour> pixels;  // Row by row.

  [[nodiscard]] Colour at(Word x, Word y) const { return pixels[x + y * width]; }
};

// Rounding up: a last block may be partial.
constexpr Word blocks_in(Word cells, Word block) { return (cells + block - 1) / block; }

using Rgb = std::array<std::uint8_t, 3>;
constexpr Rgb rgb_of(Colour colour) {
  return {static_cast<std::uint8_t>(colour >> 16), static_cast<std::uint8_t>(colour >> 8),
          static_cast<std::uint8_t>(colour)};
}

Colour mix(Colour from, Colour to, double share);
// As the eye sees it, from 0 to 1.
double brightness(Colour colour);
// Easy to tell apart, on dark or light.
Colour default_colour(std::size_t index);

// Pixels being summed. Light adds as the square of a channel, which also keeps a lone cell visible.
class Averages {
 public:
  explicit Averages(Word pixels) : sums_(pixels) {}

  void add(Word pixel, Colour colour, Word cells = 1) {
    Sum& sum = sums_[pixel];
    const Rgb rgb = rgb_of(colour);
    for (std::size_t channel = 0; channel < rgb.size(); ++channel)
      sum.light[channel] += cells * rgb[channel] * rgb[channel];
    sum.cells += cells;
  }
  // Appends them, and begins again. Each must have been added to.
  void move_into(std::vector<Colour>& pixels);

 private:
  struct Sum {
    std::array<Word, 3> light{};
    Word cells = 0;
  };
  std::vector<Sum> sums_;
};

struct Indexed {
  // Two entries of a file's palette stay free: for what lies outside the grid, and for transparency.
  static constexpr std::size_t most_colours = 254;

  std::vector<Colour> palette;
  std::vector<std::uint8_t> indices;
};

// Nothing, if there are too many colours.
std::optional<Indexed> index_exactly(const Image& image);
// Merges similar colours, if there are too many.
Indexed index_closely(const Image& image, std::size_t most_colours = Indexed::most_colours);

}  // namespace gridrule::picture
