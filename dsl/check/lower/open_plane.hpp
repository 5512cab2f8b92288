// What `edges: open` asks of a world. Each leaves its mistakes in the model's diagnostics.
#pragma once

#include "dsl/check/names/model.hpp"

namespace gridrule::check {

// Once the layers are known. It opens the plane if they allow.
void open_the_plane(Model& model);
// Once the births are lowered: gives each column the value that the endless background has in it.
void settle_rest(Model& model);
// Once the rules are lowered.
void require_rest(Model& model);

}  // namespace gridrule::check
