// Shares a step's work among threads.
#pragma once

#include <functional>

namespace gridrule {

// Calls `work` with each band's number, on a thread each if that pays, and waits for them all.
void in_bands(int bands, const std::function<void(int)>& work);
// The interpreter serves one thread, so it takes the bands in order.
void in_bands(int bands, bool is_compiled, const std::function<void(int)>& work);

}  // namespace gridrule
