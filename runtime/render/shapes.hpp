// The geometry of figures and lines, for everything that draws them.
#pragma once

#include <array>
#include <cmath>
#include <numbers>
#include <span>

#include "runtime/simulation/observer.hpp"

namespace gridrule::picture {

using ir::Shape;

// A shape is one unit wide, lies around 0,0 and faces east. A dot and a ring are round, and have no outline.
inline constexpr auto square_outline = std::to_array<Point>({{0.5, 0.5}, {-0.5, 0.5}, {-0.5, -0.5}, {0.5, -0.5}});
inline constexpr auto arrow_outline = std::to_array<Point>({{0.5, 0}, {-0.38, 0.32}, {-0.2, 0}, {-0.38, -0.32}});
constexpr std::span<const Point> outline_of(Shape shape) {
  if (shape == Shape::square) return square_outline;
  return shape == Shape::arrow ? std::span<const Point>(arrow_outline) : std::span<const Point>();
}
// A corner of an outline, for a figure of that facing and size.
inline Point turned(Point corner, double facing, double size) {
  const Point east{std::cos(facing) * size, std::sin(facing) * size};
  return {corner.x * east.x - corner.y * east.y, corner.x * east.y + corner.y * east.x};
}
// How far any of them reaches from its centre, however it is turned.
constexpr double shape_reach = std::numbers::sqrt2 / 2;
constexpr double reach_of(Shape shape) { return shape == Shape::square ? shape_reach : 0.5; }

// In cells. A ring's stroke lies within its width, and is at most a quarter of that.
constexpr double line_width = 0.12;
constexpr double ring_width = 0.18;
// Nothing is drawn smaller, so that it stays in sight from afar.
constexpr double least_figure_pixels = 1.5;
constexpr double least_stroke_pixels = 1;

// Where an offset between cells leads in a picture of hexagons that are one unit wide.
constexpr Point slanted(Point offset) { return {offset.x - offset.y / 2, offset.y * std::numbers::sqrt3 / 2}; }

}  // namespace gridrule::picture
