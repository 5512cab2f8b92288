#include "runtime/cli/summary.hpp"

#include <fmt/format.h>

namespace gridrule::cli {
namespace {

std::string json_of(Count number) { return fmt::format("{}", number); }
std::string json_of(const ir::Datum& datum) { return ir::to_json(datum); }

template <class T>
std::string json_of(const Named<T>& entries) {
  std::string json = "{";
  for (const auto& [name, value] : entries) {
    json += fmt::format("{}{}: {}", json.size() > 1 ? ", " : "", ir::to_json(ir::Datum::of_text(name)), json_of(value));
  }
  return json + "}";
}

}  // namespace

std::string summary_of(Observer& observer, const Seconds& seconds) {
  const Box grid = observer.bounds();
  return fmt::format(
      R"({{"step": {}, "seed": {}, "stopped": {}, "size": [{}, {}], "population": {}, "globals": {}, "measures": {}, )"
      R"("hash": "{}", "engine": "{}", "seconds": {{"load": {:.6f}, "compile": {:.6f}, "run": {:.6f}}}}})",
      observer.step(), observer.seed(), observer.stopped(), grid.width, grid.height, json_of(observer.populations()),
      json_of(observer.globals()), json_of(observer.measures()), observer.hash(), observer.engine_name(), seconds.load,
      seconds.compile, seconds.run);
}

}  // namespace gridrule::cli
