// Threads that wait for parts of a step.
#pragma once

#include <functional>

namespace gridrule::support {

// Calls `work` with each number below `parts`, side by side on as many threads as the system gives, and waits for all.
// The caller is one of them, and keeps the others for its next call. What a part throws is thrown here.
void run_in_parallel(int parts, const std::function<void(int)>& work);

}  // namespace gridrule::support
