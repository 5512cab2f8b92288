// `gridrule eval`, and help for operators.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "dsl/check/operators.hpp"
#include "runtime/cli/commands.hpp"
#include "runtime/cli/console.hpp"
#include "runtime/simulation/simulation.hpp"

namespace gridrule::cli {
namespace {

std::string form_of(const gridrule::check::Operator& row) {
  return fmt::format("({}{}{})", row.each_name()[0], row.signature.empty() ? "" : " ", row.signature);
}

}  // namespace

ExitStatus eval(const std::string& rule, const std::string& context, const EngineFlags& flags) {
  print(ir::to_json(evaluate(rule, context, options_from(flags))) + "\n");
  return success;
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
