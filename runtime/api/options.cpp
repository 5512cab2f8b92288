#include "runtime/api/options.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "dsl/source/limits.hpp"
#include "runtime/support/machine.hpp"

namespace gridrule {

EngineChoice engine_named(const std::string& name, const char* flag) {
  static const std::vector<std::string> names{"auto", "reference", "native", "hashlife"};
  const auto found = std::find(names.begin(), names.end(), name);
  if (found != names.end()) return static_cast<EngineChoice>(found - names.begin());
  refuse(flag_text(flag, name), "there is no such engine",
         did_you_mean(name, names, "use auto, reference, native or hashlife"));
}

SimulationOptions simulation_options(const RunOptions& options) {
  if (options.seed && (*options.seed < 0 || *options.seed > max_seed))
    refuse({}, fmt::format("a seed is from 0 to {}", max_seed));
  // The system is asked only for what is not given, since a sweep starts many thousand runs a second.
  return {.seed = options.seed,
          .engine = {.choice = engine_named(options.engine),
                     .threads = options.threads ? std::max(*options.threads, 1) : support::usable_cores()},
          .max_memory = options.max_memory ? *options.max_memory : default_max_memory(),
          .cancel = options.cancel != nullptr ? options.cancel : &never_cancelled};
}

}  // namespace gridrule
