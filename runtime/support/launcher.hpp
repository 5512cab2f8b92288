// What `mpirun` and `srun` tell a process in its environment.
#pragma once

namespace gridrule::support {

// The processes that were started to be joined by MPI; 1 for one that is on its own.
long ranks_launched();
// The processes that were started on this machine, this one included, with MPI or without.
long tasks_on_this_node();

}  // namespace gridrule::support
