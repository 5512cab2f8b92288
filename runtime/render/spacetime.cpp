#include "runtime/render/spacetime.hpp"

#include <utility>

namespace gridrule::picture {

Spacetime::Spacetime(const ir::Program& program, std::optional<Scale> scale, Fit fit)
    : painter_(program, Painter::Figures::as_cells),
      scale_(scale),
      fit_(fit),
      cells_a_tile_(scale.value_or(fit.scale_for(program.grid)).block),
      steps_a_tile_(scale ? scale->block : 1),
      tiles_{.width = blocks_in(program.grid.width, cells_a_tile_)},
      row_(tiles_.width) {}

void Spacetime::add(Observer& observer) {
  const Image now = painter_.paint(observer, whole_grid(observer.program()), cells_a_tile_);
  if (!scale_ && tiles_.height == fit_.largest) halve();
  for (Word x = 0; x < now.width; ++x) row_.add(x, now.pixels[x]);
  if (++steps_in_row_ == steps_a_tile_) end_row();
}

void Spacetime::end_row() {
  row_.move_into(tiles_.pixels);
  ++tiles_.height;
  steps_in_row_ = 0;
}

void Spacetime::halve() {
  const Image tall = std::exchange(tiles_, {.width = tiles_.width});
  for (Word y = 0; y < tall.height; ++y) {
    for (Word x = 0; x < tall.width; ++x) row_.add(x, tall.at(x, y));
    if (y % 2 == 1) end_row();
  }
  steps_a_tile_ *= 2;
}

Image Spacetime::finish() {
  if (steps_in_row_ > 0) end_row();
  return std::move(tiles_);
}

Canvas Spacetime::canvas_for(const Image& tiles) const {
  const ir::Grid grid{tiles.width, tiles.height};
  return {grid, false, {.pixels = scale_.value_or(fit_.scale_for(grid)).pixels}};
}

}  // namespace gridrule::picture
