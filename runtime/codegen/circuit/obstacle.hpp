// How the search for a circuit gives up.
#pragma once

#include <stdexcept>

namespace gridrule::circuit {

// Caught by `derive`. The text is for the world's author.
struct Obstacle : std::runtime_error {
  using std::runtime_error::runtime_error;
};

[[noreturn]] inline void refuse_size() { throw Obstacle("it has too many cases for a circuit"); }

}  // namespace gridrule::circuit
