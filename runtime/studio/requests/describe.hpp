// A world, as the page is told of it.
#pragma once

#include "runtime/playback/playback.hpp"
#include "runtime/studio/requests/message.hpp"

namespace gridrule::studio {

// A `World`.
Data world_data(const Playback& playback);

}  // namespace gridrule::studio
