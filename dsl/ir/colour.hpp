// Colours, as 0xRRGGBB.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gridrule::ir {

using Colour = std::int32_t;

// A CSS name in any case, "#rrggbb" or "#rgb".
std::optional<Colour> parse_colour(std::string_view text);
std::string colour_text(Colour colour);  // "#rrggbb"
std::vector<std::string> colour_names();

// The 256 colours of a named ramp, from its low end.
std::optional<std::vector<Colour>> ramp_colours(std::string_view name);
std::vector<std::string> ramp_names();

}  // namespace gridrule::ir
