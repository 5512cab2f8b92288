// A world and its cells, as the page is told of them.
#pragma once

#include "runtime/playback/playback.hpp"
#include "runtime/studio/requests/message.hpp"

namespace gridrule::studio {

// A `World`.
Data world_data(const Playback& playback);
// An `Inspection`.
Data inspection_data(Observer& observer, Cell cell);

}  // namespace gridrule::studio
