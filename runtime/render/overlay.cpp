#include "runtime/render/overlay.hpp"

namespace gridrule::picture {
namespace {

// As `mix`, at a fraction of its cost.
Colour blend(Colour under, Colour over, double share) {
  const auto weight = static_cast<std::uint32_t>(share * 256);
  const auto part = [&](std::uint32_t mask) {
    return ((static_cast<std::uint32_t>(under) & mask) * (256 - weight) +
            (static_cast<std::uint32_t>(over) & mask) * weight) >>
               8 &
           mask;
  };
  return static_cast<Colour>(part(0xff00ff) | part(0x00ff00));
}

}  // namespace

Viewport viewport_of(const Canvas& canvas, const Region& region, bool wraps_x) {
  const auto block = static_cast<double>(canvas.scale().block);
  const Point tile{static_cast<double>(canvas.scale().pixels), static_cast<double>(canvas.row_height())};
  const Point centre = canvas.centre(0, 0);
  const Lattice lattice{{centre.x - tile.x / (canvas.hexagonal() ? 4 : 2), centre.y - tile.y / 2},
                        {tile.x / block, tile.y / block},
                        canvas.hexagonal()};
  return {lattice, {region, canvas.scale().block}, wraps_x, canvas.width(), canvas.height()};
}

Word legible_pixels(const ir::Program& program) {
  constexpr double legible_figure = 10;
  constexpr double most_pixels = 64;
  double pixels = 1;
  for (const ir::SpeciesId id : program.declared_species) {
    const ir::Species& species = program.species[id];
    const double given = species.size && species.size->fixed ? species.size->fixed->number : 0;
    if (is_figure(program, id) || species.lines) pixels = std::max(pixels, legible_figure / (given > 0 ? given : 1));
  }
  return static_cast<Word>(std::ceil(std::min(pixels, most_pixels)));
}

void draw_overlay(Observer& observer, const Painter& painter, const Canvas& canvas, const Region& region,
                  Image& pixels) {
  const Viewport viewport = viewport_of(canvas, region, observer.program().grid.wrap_x);
  Sight sight = viewport.sight();
  sight.labels = false;
  const auto draw = [&](const auto& thing) {
    viewport.cover(thing, [&](Word x, Word y, double share) {
      Colour& pixel = pixels.pixels[x + y * pixels.width];
      if (canvas.shows_a_tile(x, y)) pixel = blend(pixel, thing.colour, share);
    });
  };
  for_each_line(observer, painter, sight, draw);
  for_each_figure(observer, painter, sight, draw);
}

}  // namespace gridrule::picture
