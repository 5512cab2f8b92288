// A world, its numbers and its cells in words.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runtime/playback/facts.hpp"
#include "runtime/terminal/artist.hpp"
#include "runtime/terminal/scene.hpp"

namespace gridrule::terminal {

Facts facts_of(const document::Document& document, const ir::Program& program, const Artist& artist);
// The populations, then the measures, without values.
std::vector<Series> series_of(const ir::Program& program, const Artist& artist);
// Each occupant under the pointer with its fields, from the top, and then the globals.
std::vector<Line> inspect(const Playback& playback, const Artist& artist, const picture::Pointer& pointer);

}  // namespace gridrule::terminal
