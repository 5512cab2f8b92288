// Lengths and turns of directions. A `hex` layer has those of the hexagons as they are drawn: each row lies half a
// cell to the left of the one above, so that n, e, se, s, w and nw are all at a distance of 1.
#pragma once

#include "dsl/check/lower/lowering.hpp"
#include "dsl/check/view/views.hpp"

namespace gridrule::check {

// For the world itself, the first layer.
ir::LayerId viewers_layer(const Lowering& low);
bool on_hexagons(const Lowering& low);

// As a real.
Reg squared_length(ir::Builder& code, Point offset, bool hexagonal);
// The offset that leads to the same cell and is the shortest in the viewer's geometry.
Point straightest(Lowering& low, Point offset);
// The viewer's neighbour that lies nearest to the end of a direction; `here` for `here`.
Value step_toward(Lowering& low, const Value& way, const Expr& written);
// Clockwise by eighths of a circle, or on hexagons by sixths. Nil for a direction that is no compass point.
Value turned(Lowering& low, const Value& way, Reg amount);

}  // namespace gridrule::check
