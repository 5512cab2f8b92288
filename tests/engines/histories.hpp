// Running one world under several engines.
#pragma once

#include <array>
#include <string>

#include "tests/support/worlds.hpp"

namespace gridrule::testing {

inline ProgramPtr sized(const std::string& text, const std::string& size) {
  document::Document document = read_text(text);
  apply({.size = size}, document);
  return compile(document);
}

// The hash after each few steps, and the message if one fails.
inline std::string history(const ProgramPtr& program, const EngineOptions& engine, int steps, int at_once = 1) {
  std::string hashes;
  try {
    Simulation simulation(program, {.seed = 5, .engine = engine});
    for (int step = 0; step < steps; step += at_once) {
      simulation.advance(at_once);
      hashes += simulation.hash() + " ";
    }
  } catch (const RunError& error) {
    hashes += error.what();
  }
  return hashes;
}

inline EngineOptions native_variant(int number) {
  constexpr std::array vectors{Vectors::host, Vectors::avx2, Vectors::none};
  return {.choice = EngineChoice::native,
          .threads = 1 + number % 3,
          .vectors = vectors.at(number / 3 % 3),
          .cached_bytes = number % 4 == 3 ? 1 << 20 : 0,
          .least_seconds_for_a_thread = 0};
}

inline const EngineOptions reference{.choice = EngineChoice::reference};

}  // namespace gridrule::testing
