// This process, and its place among others.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>

namespace gridrule::support {

std::filesystem::path program_path();
// For a forked child: it ends with its parent, and is the first to be ended if the machine runs out of memory.
void become_expendable(pid_t parent);
// Whether the other end has stopped sending, even if some of what it sent is unread.
bool peer_has_hung_up(int socket);
// Detached from the terminal, so that Ctrl-C spares the browser. If there is none, nothing happens.
void open_in_browser(std::string address);

}  // namespace gridrule::support
