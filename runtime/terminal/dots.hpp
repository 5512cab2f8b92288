// Several pixels to a character. A pixel of `no_colour` is left blank.
#pragma once

#include "runtime/render/painter.hpp"
#include "runtime/terminal/canvas.hpp"

namespace gridrule::terminal {

constexpr ir::Colour white = 0xffffff;

// From 0 to 765.
int colour_distance(ir::Colour a, ir::Colour b);

// Ink any nearer to its paper is hard to read.
constexpr int least_contrast = 90;
// Dark or white.
ir::Colour legible_on(ir::Colour paper);
// That ink, unless it would be lost on the paper.
Style legible(ir::Colour ink, ir::Colour paper);

// 1 by 2.
Canvas in_half_blocks(const picture::Image& image);
// 2 by 4, without colour: the further from the backdrop, the more dots are raised.
Canvas in_braille(const picture::Image& image, ir::Colour backdrop);

}  // namespace gridrule::terminal
