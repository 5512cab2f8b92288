#include "runtime/render/image.hpp"

#include <cmath>

namespace gridrule::picture {
namespace {

// Colours that agree in the bits of `mask` share an index.
std::optional<Indexed> index_by(const Image& image, Colour mask, std::size_t most_colours) {
  // This runs for each cell of each frame, so it has a table of its own, sparse enough that few probes miss.
  constexpr int table_bits = 12;
  constexpr Colour vacant = -1;
  struct Entry {
    Colour colour = vacant;
    std::uint8_t index = 0;
  };
  std::vector<Entry> table(1 << table_bits);
  Indexed indexed;
  indexed.indices.resize(image.pixels.size());
  std::uint8_t* next = indexed.indices.data();
  for (const Colour pixel : image.pixels) {
    const Colour colour = pixel & mask;
    std::uint32_t at = static_cast<std::uint32_t>(colour) * 0x9e3779b1U >> (32 - table_bits);
    while (table[at].colour != colour && table[at].colour != vacant) at = (at + 1) % (1 << table_bits);
    if (table[at].colour == vacant) {
      if (indexed.palette.size() == most_colours) return std::nullopt;
      table[at] = {colour, static_cast<std::uint8_t>(indexed.palette.size())};
      indexed.palette.push_back(colour);
    }
    *next++ = table[at].index;
  }
  return indexed;
}

}  // namespace

Colour mix(Colour from, Colour to, double share) {
  Colour mixed = 0;
  for (std::size_t channel = 0; channel < 3; ++channel)
    mixed = mixed << 8 | static_cast<Colour>(std::lround(std::lerp(rgb_of(from)[channel], rgb_of(to)[channel], share)));
  return mixed;
}

double brightness(Colour colour) {
  const auto [red, green, blue] = rgb_of(colour);
  return (0.299 * red + 0.587 * green + 0.114 * blue) / 255;
}

Colour default_colour(std::size_t index) {
  constexpr auto hues = std::to_array<Colour>(
      {0x4cb5f5, 0xf5a031, 0x5cc974, 0xef5d60, 0xb085f5, 0xe6d44a, 0x35c9c0, 0xf283c0, 0xb5835a, 0x93a3b5});
  // Each later round is lighter or darker, by steps of the golden ratio, which never meet.
  const std::size_t round = index / hues.size();
  const double shade = std::fmod(static_cast<double>(round) * 0.618034 + 0.5, 1.0) - 0.5;
  return mix(hues[index % hues.size()], shade > 0 ? pale : dark, std::abs(shade) * 1.2);
}

void Averages::move_into(std::vector<Colour>& pixels) {
  for (Sum& sum : sums_) {
    Colour colour = 0;
    for (const Word light : sum.light) {
      const double mean = static_cast<double>(light) / static_cast<double>(sum.cells);
      // Rounds as lround does, at a fraction of its cost.
      colour = colour << 8 | (static_cast<Colour>(2 * std::sqrt(mean)) + 1) / 2;
    }
    pixels.push_back(colour);
    sum = {};
  }
}

std::optional<Indexed> index_exactly(const Image& image) { return index_by(image, 0xffffff, Indexed::most_colours); }

Indexed index_closely(const Image& image, std::size_t most_colours) {
  std::optional<Indexed> indexed = index_by(image, 0xffffff, most_colours);
  if (indexed) return *std::move(indexed);
  // Low bits go one at a time, in the order in which the eye misses them least: blue, red, green.
  constexpr std::array<int, 3> channel_shifts{0, 16, 8};
  Colour mask = 0xffffff;
  for (int dropped = 0; !indexed; ++dropped) {
    mask &= ~(1 << (channel_shifts[dropped % 3] + dropped / 3));
    indexed = index_by(image, mask, most_colours);
  }
  Averages averages(std::ssize(indexed->palette));
  for (std::size_t i = 0; i < image.pixels.size(); ++i) averages.add(indexed->indices[i], image.pixels[i]);
  indexed->palette.clear();
  averages.move_into(indexed->palette);
  return *std::move(indexed);
}

}  // namespace gridrule::picture
