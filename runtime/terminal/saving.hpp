// Files that the viewer writes.
#pragma once

#include <filesystem>
#include <string_view>

#include "runtime/terminal/session.hpp"

namespace gridrule::terminal {

// These give the path, such as "life-120.png", which no file had. They throw InputError if it cannot be written.
using Saver = std::filesystem::path (*)(Session& session);
std::filesystem::path save_snapshot(Session& session);
std::filesystem::path save_picture(Session& session);

}  // namespace gridrule::terminal
