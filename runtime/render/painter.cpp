#include "runtime/render/painter.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace gridrule::picture {
namespace {

// How many cells a quick picture looks at: a few milliseconds' worth.
constexpr double quick_fixed_cells = 1'000'000;
constexpr double quick_varying_cells = 80'000;
// Counting bits takes a pass for each species.
constexpr int most_species_counted = 8;

// The species that show in a row, as Simulation::shown_at gives them one by one.
void read_shown_species(Simulation& simulation, Word left, Word y, Word stride, std::vector<Colour>& row) {
  const ir::Program& program = simulation.program();
  const Storage& storage = simulation.world().storage();
  const Word count = std::ssize(row);
  if (program.layers.size() > 1 || program.layers[0].crowd) {
    for (Word i = 0; i < count; ++i) row[i] = simulation.shown_at({left + i * stride, y}).species;
    return;
  }
  const ir::ColumnId column = program.layers[0].species;
  if (!storage.is_packed(column)) {
    storage.with_elements(column, [&](const auto* cells) {
      const auto* first = cells + left + y * storage.layout().stride;
      for (Word i = 0; i < count; ++i) row[i] = static_cast<Colour>(first[i * stride]);
    });
    return;
  }
  std::ranges::fill(row, program.columns[column].range.lo);
  for (int plane = plane_count(program.columns[column]) - 1; plane >= 0; --plane) {
    const std::uint64_t* words = storage.plane_row(column, plane, y);
    for (Word i = 0, x = left; i < count; ++i, x += stride)
      row[i] += static_cast<Colour>(words[x >> 6] >> (x & 63) & 1) << plane;
  }
}

// Which of 64 cells hold that code in a packed column.
std::uint64_t cells_holding(const Storage& storage, ir::ColumnId column, int planes, Word code, Word word, Word y) {
  std::uint64_t cells = ~std::uint64_t{0};
  for (int plane = 0; plane < planes; ++plane) {
    const std::uint64_t bits = storage.plane_row(column, plane, y)[word];
    cells &= (code >> plane & 1) != 0 ? bits : ~bits;
  }
  return cells;
}

}  // namespace

Painter::Painter(const ir::Program& program) : looks_(program.species.size()) {
  std::size_t defaults = 0;
  for (const ir::SpeciesId id : program.declared_species) {
    const ir::Species& species = program.species[id];
    Look& look = looks_[id];
    const bool is_background = program.layers[species.layer].background == id;
    const ir::Datum fixed = species.colour ? species.colour->fixed.value_or(ir::Datum{}) : ir::Datum{};
    look.computed = species.colour && !species.colour->fixed;
    if (fixed.kind == ir::Datum::Kind::number) {
      look.colour = static_cast<Colour>(fixed.number);
    } else if (!is_background) {
      look.colour = default_colour(defaults++);
    }
    if (!species.colour && species.glyphs.size() > 1) {
      const Colour low = is_background ? dark : mix(dark, look.colour, 0.4);
      const Colour high = is_background ? pale : look.colour;
      const auto last = static_cast<double>(species.glyphs.size() - 1);
      for (std::size_t glyph = 0; glyph < species.glyphs.size(); ++glyph)
        look.by_glyph.push_back(mix(low, high, static_cast<double>(glyph) / last));
    }
    any_varies_ = any_varies_ || look.varies();
  }
}

Colour Painter::colour_of(Simulation& simulation, const Simulation::Shown& shown) const {
  const Look& look = looks_[shown.species];
  if (look.computed) return simulation.colour(shown).value_or(look.colour);
  if (look.by_glyph.empty()) return look.colour;
  return look.by_glyph[&simulation.glyph(shown) - simulation.program().species[shown.species].glyphs.data()];
}

void Painter::paint_row(Simulation& simulation, Word left, Word y, Word stride, std::vector<Colour>& row) const {
  if (any_varies_) {
    for (Word i = 0; i < std::ssize(row); ++i)
      row[i] = colour_of(simulation, simulation.shown_at({left + i * stride, y}));
    return;
  }
  read_shown_species(simulation, left, y, stride, row);
  for (Colour& cell : row) cell = looks_[cell].colour;
}

void Painter::add_cells(Simulation& simulation, const Region& rows, Word block, Word stride, Averages& averages) const {
  std::vector<Colour> row(blocks_in(rows.width, stride));
  for (Word y = rows.top; y < rows.top + rows.height; y += stride) {
    paint_row(simulation, rows.left, y, stride, row);
    for (Word pixel = 0; pixel < blocks_in(rows.width, block); ++pixel) {
      // A last, partial block may hold no sample of its own, and then borrows its neighbour's.
      const Word past = std::min(blocks_in((pixel + 1) * block, stride), std::ssize(row));
      for (Word i = std::min(blocks_in(pixel * block, stride), past - 1); i < past; ++i) averages.add(pixel, row[i]);
    }
  }
}

bool Painter::counts_bits(const Simulation& simulation) const {
  const std::vector<ir::Layer>& layers = simulation.program().layers;
  return !any_varies_ && layers.size() == 1 && simulation.world().storage().is_packed(layers[0].species) &&
         layers[0].last_species - layers[0].background < most_species_counted;
}

// Every cell is first taken for background; each other species then trades its cells in.
void Painter::add_bits(const Simulation& simulation, const Region& rows, Word block, Averages& averages) const {
  const ir::Layer& layer = simulation.program().layers[0];
  const ir::Column& column = simulation.program().columns[layer.species];
  const Storage& storage = simulation.world().storage();
  const int planes = plane_count(column);
  const Colour background = colour_of(layer.background);
  for (Word pixel = 0; pixel < blocks_in(rows.width, block); ++pixel) {
    const Word begin = rows.left + pixel * block;
    const Word end = std::min(begin + block, rows.left + rows.width);
    Word vacant = (end - begin) * rows.height;
    for (ir::SpeciesId species = layer.background + 1; species <= layer.last_species; ++species) {
      Word count = 0;
      for (Word word = begin / 64; word * 64 < end; ++word) {
        const std::uint64_t within = (~std::uint64_t{0} << std::max<Word>(begin - word * 64, 0)) &
                                     (~std::uint64_t{0} >> std::max<Word>(word * 64 + 64 - end, 0));
        for (Word y = rows.top; y < rows.top + rows.height; ++y)
          count +=
              std::popcount(within & cells_holding(storage, layer.species, planes, species - column.range.lo, word, y));
      }
      averages.add(pixel, colour_of(species), count);
      vacant -= count;
    }
    averages.add(pixel, background, vacant);
  }
}

Image Painter::paint(Simulation& simulation, const Region& region, Word block, Effort effort) const {
  Image image{blocks_in(region.width, block), blocks_in(region.height, block)};
  image.pixels.reserve(image.width * image.height);
  const double excess =
      static_cast<double>(region.width * region.height) / (any_varies_ ? quick_varying_cells : quick_fixed_cells);
  // Odd, so that a checkerboard is not seen as one colour.
  const Word stride = effort == Effort::exact ? 1 : std::min(static_cast<Word>(std::sqrt(excess)) | 1, block);
  if (block == 1) {
    std::vector<Colour> row(region.width);
    for (Word y = region.top; y < region.top + region.height; ++y) {
      paint_row(simulation, region.left, y, 1, row);
      image.pixels.insert(image.pixels.end(), row.begin(), row.end());
    }
    return image;
  }
  Averages averages(image.width);
  for (Word top = region.top, end = region.top + region.height; top < end; top += block) {
    const Region rows{region.left, top, region.width, std::min(block, end - top)};
    counts_bits(simulation) ? add_bits(simulation, rows, block, averages)
                            : add_cells(simulation, rows, block, stride, averages);
    averages.move_into(image.pixels);
  }
  return image;
}

}  // namespace gridrule::picture
