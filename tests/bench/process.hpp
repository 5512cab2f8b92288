// Runs a whole process, and measures it from outside.
#pragma once

#include <string>
#include <vector>

namespace gridrule::bench {

using Command = std::vector<std::string>;

struct Run {
  std::string output;
  double seconds = 0;
  double peak_megabytes = 0;
};

// Throws unless the command exits with 0. Its standard error stays ours.
Run run(Command command);

}  // namespace gridrule::bench
