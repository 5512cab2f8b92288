// The `tests` of a world file.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "runtime/api/include/gridrule/gridrule.hpp"
#include "runtime/load/loading.hpp"

namespace gridrule {

// Every error and warning of a world and its tests, without running anything.
std::vector<Diagnostic> check_world(const document::Document& document);

struct TestResult {
  std::optional<Diagnostic> failure;
  std::vector<std::string> values;  // Of the parts of a condition that does not hold.
  // When the map differs.
  std::vector<std::string> expected;
  std::vector<std::string> actual;
};

// A test without a seed, in a world without one, uses the options' seed, else 0. Throws InputError.
TestResult run_test(const document::Document& document, const document::Test& test, RunOptions options);

}  // namespace gridrule
