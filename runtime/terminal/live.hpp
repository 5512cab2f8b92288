// The viewer on a real terminal.
#pragma once

#include <functional>

#include "runtime/terminal/presenter.hpp"

namespace gridrule::terminal {

// Until the viewer is quit. Once the terminal is given back, `conclude` gets the last scene and gives the exit status.
// A step cannot be cut short, so if one is still under way the program then ends at once, with that status.
int show_live(Opening opening, const std::function<int(const Scene&)>& conclude);

}  // namespace gridrule::terminal
