// Ctrl-C, and the signals by which a system asks a program to end.
#pragma once

namespace gridrule::cli {

// From now on they are only noted. A later Ctrl-C ends the program at once.
void catch_interrupts();
bool interrupt_requested();

}  // namespace gridrule::cli
