// A world, its numbers and its cells in words.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runtime/terminal/artist.hpp"
#include "runtime/terminal/scene.hpp"

namespace gridrule::terminal {

// "1,234,567"
std::string grouped(std::int64_t number);
// A fraction has five significant digits.
std::string value_text(const ir::Datum& value);

Facts facts_of(const document::Document& document, const ir::Program& program, const Artist& artist);
// The populations, then the measures, without values.
std::vector<Series> series_of(const ir::Program& program, const Artist& artist);
// Each occupant of a cell with its fields, from the top, and then the globals.
std::vector<Line> inspect(Simulation& simulation, const Artist& artist, Cell cell);

}  // namespace gridrule::terminal
