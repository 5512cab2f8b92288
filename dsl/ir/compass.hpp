// The directions that have names.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "dsl/ir/function.hpp"

namespace gridrule::ir {

struct Offset {
  Word dx = 0;
  Word dy = 0;

  bool operator==(const Offset&) const = default;
};

struct NamedDirection {
  std::string_view name;
  std::string_view long_name;
  Offset offset;
};

// The compass, clockwise from north, then `here`.
constexpr int compass_points = 8;
constexpr std::array<NamedDirection, compass_points + 1> named_directions{{
    {"n", "north", {0, -1}},
    {"ne", "north-east", {1, -1}},
    {"e", "east", {1, 0}},
    {"se", "south-east", {1, 1}},
    {"s", "south", {0, 1}},
    {"sw", "south-west", {-1, 1}},
    {"w", "west", {-1, 0}},
    {"nw", "north-west", {-1, -1}},
    {"here", "here", {0, 0}},
}};

constexpr std::optional<Offset> direction_named(std::string_view name) {
  for (const NamedDirection& direction : named_directions) {
    if (direction.name == name || direction.long_name == name) return direction.offset;
  }
  return std::nullopt;
}

// Empty if it has none.
constexpr std::string_view direction_name(Offset offset) {
  for (const NamedDirection& direction : named_directions) {
    if (direction.offset == offset) return direction.name;
  }
  return {};
}

}  // namespace gridrule::ir
