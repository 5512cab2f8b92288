// `gridrule run` on a terminal.
#pragma once

#include <string>
#include <vector>

#include "runtime/cli/shared_flags.hpp"

namespace gridrule::cli {

// Whether standard output is a terminal that can show it.
bool can_view();
// `events` as --event spells them.
ExitStatus view(const WorldFlags& world, const EngineFlags& engine, const std::vector<std::string>& events);

}  // namespace gridrule::cli
