// The commands, with their flags as typed. Each gives the exit status, or throws InputError or RunError.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "runtime/simulation/loading.hpp"

namespace gridrule {
struct SimulationOptions;
}

namespace gridrule::cli {

enum ExitStatus : std::uint8_t {
  success = 0,
  rule_failed = 1,
  bad_input = 2,
  own_fault = 70,
  interrupted = 130,
};

struct EngineFlags {
  std::optional<std::string> seed;
  std::string engine = "auto";
  std::optional<std::string> threads;
  std::optional<std::string> max_memory;
};
SimulationOptions options_from(const EngineFlags& flags);

struct RunFlags {
  std::string world;
  Overrides overrides;
  EngineFlags engine;
  std::optional<std::string> steps;
  std::optional<std::string> every;
  std::optional<std::string> print;
  std::vector<std::string> events;
};

ExitStatus run(const RunFlags& flags);
ExitStatus check(const std::vector<std::string>& worlds);
ExitStatus test(const std::vector<std::string>& worlds, const EngineFlags& flags);
ExitStatus eval(const std::string& rule, const std::string& context, const EngineFlags& flags);
ExitStatus list();
ExitStatus new_world(const std::string& example, const std::optional<std::string>& path);
// For "operators", all of them. False if there is no such operator.
bool help_for_operator(const std::string& name);

}  // namespace gridrule::cli
