// Who is who: from a spot to the id of its occupant, and back.
#pragma once

#include "dsl/check/view/views.hpp"

namespace gridrule::check {

// 0 for a background, and beyond a wall. The program then keeps track of ids.
Reg id_of(Lowering& low, const View& view);
Reg id_at(Lowering& low, const Value& spot, const Expr& written);
// The spot of the one who has the id, which is nil if that is dead, or on none of the layers.
Value located(Lowering& low, Reg id, Range layers);
// A spot that may have an id, as things stand now.
Value located_again(Lowering& low, Value spot);
// As a spot. In a crowd, `here` is the viewer.
Value occupant_spot(Lowering& low, const Value& value, const Expr& written);
// A flag: whether the spot, on the viewer's layer, is the viewer.
Reg is_viewer(Lowering& low, const Value& spot, const View& view);
// In a sync turn, by which the runtime knows it.
Reg actor_index(Lowering& low);

}  // namespace gridrule::check
