// What the system lets this process use.
#pragma once

#include <cstdint>

namespace gridrule::support {

// The machine's memory, or less by a cgroup's limit or the process's own. The tasks of a job on one node share it.
std::uint64_t usable_memory();
// The cores of the affinity mask, or fewer by a cgroup's quota.
int usable_cores();
// As many of `wanted` as leave most of a limited address space to the world; at least 1.
int threads_that_fit(int wanted);
// Whether memory that the process has written may then be run as code.
bool allows_machine_code();

}  // namespace gridrule::support
