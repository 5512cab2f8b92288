// Figures and lines on a picture of cells.
#pragma once

#include "runtime/render/canvas.hpp"
#include "runtime/render/viewport.hpp"

namespace gridrule::picture {

// For a canvas that shows the region.
Viewport viewport_of(const Canvas& canvas, const Region& region, bool wraps_x);
// The pixels a cell from which the program's shapes and lines can be made out; 1 if it has none.
Word legible_pixels(const ir::Program& program);

// With smooth edges, on the pixels that the canvas has spread. An emoji appears as its shape.
void draw_overlay(Observer& observer, const Painter& painter, const Canvas& canvas, const Region& region,
                  Image& pixels);

}  // namespace gridrule::picture
