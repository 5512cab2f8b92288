// Grids as SVG.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/render/canvas.hpp"
#include "runtime/render/painter.hpp"

namespace gridrule::picture {

// A user's text, as it may stand in an element.
std::string xml_text(std::string_view text);
// The `svg` element around `body`.
std::string svg_document(Word width, Word height, std::string_view title, std::string_view body);

std::string svg_of(const Image& tiles, const Canvas& canvas, std::string_view title);
// With figures and lines, and with each occupant's `display`, or its glyph if that is an emoji, where the cells are
// large enough to read.
std::string svg_of(Observer& observer, const Painter& painter, const Canvas& canvas);

}  // namespace gridrule::picture
