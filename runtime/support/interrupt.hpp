// Ctrl-C, and the signals by which a system asks a program to end.
#pragma once

#include <atomic>

namespace gridrule::support {

// From now on they end the program at once, with that status. One that is being ignored stays so.
void exit_on_interrupts(int status);
// From now on they are only noted. A later Ctrl-C ends the program at once.
void catch_interrupts();
bool interrupt_requested();

// For a run's options. It is set some time after an interrupt, so that work which is nearly done can finish.
std::atomic<bool>& cancel_flag();
// Sets that time. If the interrupt has already come, it clears the flag and counts from now.
void cancel_after(double seconds);

}  // namespace gridrule::support
