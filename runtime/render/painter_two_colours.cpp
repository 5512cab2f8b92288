// Where cells have one of two colours, a pixel's follows from a count, and eight columns are counted in one addition.
#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "runtime/render/painter.hpp"

namespace gridrule::picture {
namespace {

// From here on, counting whole words of cells is as fast.
constexpr Word largest_block = 32;

// A byte for each bit.
constexpr auto spread_bits = [] {
  std::array<std::uint64_t, 256> spread{};
  for (std::uint64_t bits = 0; bits < spread.size(); ++bits) {
    for (int bit = 0; bit < 8; ++bit) spread[bits] |= (bits >> bit & 1) << 8 * bit;
  }
  return spread;
}();
static_assert(std::endian::native == std::endian::little);

// For each count of the second colour among so many cells.
std::vector<Colour> shades_of(Colour first, Colour second, Word cells) {
  Averages averages(cells + 1);
  for (Word count = 0; count <= cells; ++count) {
    averages.add(count, first, cells - count);
    averages.add(count, second, count);
  }
  std::vector<Colour> shades;
  averages.move_into(shades);
  return shades;
}

}  // namespace

std::optional<Image> Painter::paint_two_colours(const Observer& observer, const Region& region, Word block) const {
  const ir::Layer& layer = observer.program().layers[0];
  const std::optional<Observer::SpeciesBits> packed = observer.species_bits();
  if (region.empty() || block == 1 || block > largest_block || !counts_bits(observer) || !packed ||
      packed->planes != 1 || layer.last_species == layer.background)
    return std::nullopt;

  Image image{blocks_in(region.width, block), blocks_in(region.height, block)};
  image.pixels.resize(image.width * image.height);
  const Word last_width = region.width - (image.width - 1) * block;
  std::vector<std::uint64_t> sums(blocks_in(region.right(), 8) - region.left / 8);
  std::vector<Colour> shades;
  std::vector<Colour> last_shades;
  Colour* next = image.pixels.data();
  for (Word top = region.top; top < region.bottom(); top += block) {
    const Word rows = std::min(block, region.bottom() - top);
    if (top == region.top || rows < block) {
      shades = shades_of(colour_of(layer.background), colour_of(layer.last_species), rows * block);
      last_shades = shades_of(colour_of(layer.background), colour_of(layer.last_species), rows * last_width);
    }
    std::ranges::fill(sums, 0);
    for (Word y = top; y < top + rows; ++y) {
      const auto* bits = reinterpret_cast<const std::uint8_t*>(packed->row(0, y)) + region.left / 8;
      for (std::uint64_t& sum : sums) sum += spread_bits[*bits++];
    }
    const auto* counts = reinterpret_cast<const std::uint8_t*>(sums.data()) + region.left % 8;
    for (Word pixel = 1; pixel < image.width; ++pixel, counts += block)
      *next++ = shades[std::accumulate(counts, counts + block, 0)];
    *next++ = last_shades[std::accumulate(counts, counts + last_width, 0)];
  }
  return image;
}

}  // namespace gridrule::picture
