#include "runtime/render/label.hpp"

#include <algorithm>
#include <utility>

#include "dsl/source/text.hpp"

namespace gridrule::picture {
namespace {

constexpr Word most_cells_searched = 8192;

// What the cell would show without that occupant's layer.
Colour ground_under(Observer& observer, const Painter& painter, const Observer::Shown& shown) {
  const ir::Program& program = observer.program();
  const ir::LayerId layer = program.species[shown.species].layer;
  Colour ground = painter.ground_colour(observer, shown.cell);
  for (const Observer::Shown& other : observer.occupants_at(shown.cell)) {
    const ir::LayerId below = program.species[other.species].layer;
    if (below < layer && other.species != program.layers[below].background) ground = painter.colour_of(observer, other);
  }
  return ground;
}

}  // namespace

bool is_emoji(std::string_view text) {
  return text.size() > 1 && split_glyphs(text).size() == 1 && (display_width(text) > 1 || text.ends_with("\ufe0f"));
}

Label label_at(Observer& observer, const Painter& painter, Cell cell, Colour& tile) {
  const Observer::Shown shown = painter.shown_at(observer, cell);
  const std::string& glyph = observer.glyph(shown);
  Label label{observer.display(shown).value_or(is_emoji(glyph) ? glyph : ""), brightness(tile) > 0.5 ? dark : pale};
  if (is_emoji(label.text)) {
    const Colour ground = ground_under(observer, painter, shown);
    if (ground != tile) label.ink = std::exchange(tile, ground);
  }
  return label;
}

Legend::Legend(const ir::Program& program, const Painter& painter) {
  colours_.reserve(program.species.size());
  for (ir::SpeciesId id = 0; id < std::ssize(program.species); ++id) {
    const auto& colour = program.species[id].colour;
    colours_.push_back(colour && !colour->fixed ? unknown : painter.colour_of(id));
  }
}

bool Legend::look_for_colours(Observer& observer, const Painter& painter, const Region& region) {
  const auto lacking = std::ranges::count(colours_, unknown);
  // An open plane's bounds may hold more cells than a word can count.
  constexpr Word longest_side = Word{1} << 30;
  const Word width = std::min(region.width, longest_side);
  const Word cells = width * std::min(region.height, longest_side);
  for (Word index = 0; lacking > 0 && index < cells; index += (cells / most_cells_searched) | 1) {
    const Observer::Shown shown = painter.shown_at(observer, {region.left + index % width, region.top + index / width});
    if (colours_[shown.species] == unknown) colours_[shown.species] = painter.colour_of(observer, shown);
  }
  return std::ranges::count(colours_, unknown) < lacking;
}

}  // namespace gridrule::picture
