// Vectors and exact places. An occupant of a layer of cells stands at the centre of its own.
#pragma once

#include "dsl/check/view/views.hpp"

namespace gridrule::check {

Value vector_of(ir::Builder& code, Point parts);
Value as_vector(ir::Builder& code, const Value& direction);
Value nearest_offset(ir::Builder& code, const Value& vector);
Reg squared_length(ir::Builder& code, const Value& vector);
Value angle_of(ir::Builder& code, const Value& vector);
// Of no length, it is itself.
Value unit_of(ir::Builder& code, const Value& vector);

bool is_exact_viewer(const Lowering& low);
// Whether measuring to the value needs more than whole cells.
bool needs_vector(const Lowering& low, const Value& value);

// These give reals, wrapped where the edges are.
Point position_of(Lowering& low, const View& view);
Point position_of(Lowering& low, const Value& spot);
// The same whoever stands there.
Point place_of_spot(Lowering& low, const Value& spot);
// As a table shows it: a cell by its whole numbers.
Point reported_position(Lowering& low, const Value& spot);

// The short way round, between two positions.
Point offset_between(Lowering& low, Point from, Point to);
// From the viewer to a spot. A direction or a vector is taken as it is.
Value vector_to(Lowering& low, const Value& value, const Expr& written);
// Nil if either number is not finite.
Value point_spot(Lowering& low, Point position, ir::LayerId layer);
// A spot as a point; or the end of a direction or a vector, from the viewer unless `from` is given.
Value point_at(Lowering& low, const Value& value, const Expr& written, std::optional<Point> from = {});

}  // namespace gridrule::check
