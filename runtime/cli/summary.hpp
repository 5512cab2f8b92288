#pragma once

#include <string>

#include "runtime/simulation/observer.hpp"

namespace gridrule::cli {

struct Seconds {
  double load = 0;
  double compile = 0;
  double run = 0;
};

// One line of JSON, without a line end.
std::string summary_of(Observer& observer, const Seconds& seconds);

}  // namespace gridrule::cli
