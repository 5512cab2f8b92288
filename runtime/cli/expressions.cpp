// `gridrule eval`, and help for operators.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "dsl/check/operators.hpp"
#include "runtime/cli/console.hpp"
#include "runtime/cli/shared_flags.hpp"
#include "runtime/simulation/simulation.hpp"

namespace gridrule::cli {
namespace {

std::string form_of(const gridrule::check::Operator& row) {
  return fmt::format("({}{}{})", row.each_name()[0], row.signature.empty() ? "" : " ", row.signature);
}

}  // namespace

Action eval_command(Arguments& arguments) {
  struct Flags {
    std::string rule;
    std::optional<std::string> context;
    EngineFlags engine;
  };
  const auto flags = std::make_shared<Flags>();
  arguments.required("RULE", flags->rule, "In the list spelling if it begins with [");
  arguments.text("--context", "JSON", flags->context, "A record whose entries the rule can read");
  flags->engine.declare(arguments);
  return [flags] {
    print(ir::to_json(evaluate(flags->rule, flags->context.value_or("{}"), flags->engine.read())) + "\n");
    return success;
  };
}

bool help_for_operator(const std::string& name) {
  if (name == "operators") {
    for (const gridrule::check::Topic& topic : gridrule::check::operator_topics()) {
      print(fmt::format("{}\n", topic.title));
      for (const gridrule::check::Operator& row : topic.operators)
        print(fmt::format("  {}\n      {}\n", form_of(row), row.help));
    }
    return true;
  }
  const gridrule::check::Operator* row = gridrule::check::find_operator(name);
  if (row == nullptr) return false;
  print(fmt::format("{}\n  {}\n  Example: {}\n", form_of(*row), row->help, row->example));
  if (const auto names = row->each_name(); names.size() > 1)
    print(fmt::format("  Also called: {}\n", fmt::join(names.begin() + 1, names.end(), ", ")));
  return true;
}

}  // namespace gridrule::cli
