// The flags that say how far a run goes, which steps it records, and what happens on the way.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/api/include/gridrule/gridrule.hpp"
#include "runtime/cli/outputs.hpp"

namespace gridrule::cli {

struct StepFlags {
  void declare(Arguments& arguments, const std::string& about_every);
  [[nodiscard]] Recording read(const Model& model) const;

  std::optional<std::string> steps;
  std::optional<std::string> every;
  std::vector<std::string> events;
};

}  // namespace gridrule::cli
