// `gridrule eval`, and help for operators.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "dsl/check/operators/operators.hpp"
#include "runtime/cli/console.hpp"
#include "runtime/cli/shared_flags.hpp"

namespace gridrule::cli {
namespace {

std::vector<std::string> other_names(const gridrule::check::Operator& row) {
  const std::vector<std::string> names = row.each_name();
  return {names.begin() + 1, names.end()};
}

void list_operators() {
  for (const gridrule::check::Topic& topic : gridrule::check::operator_topics()) {
    print(fmt::format("{}\n", topic.title));
    for (const gridrule::check::Operator& row : topic.operators)
      print(fmt::format("  {}\n      {}\n", row.form(row.each_name()[0]), row.help));
  }
}

// The tables of docs/operators.md.
void list_operators_in_markdown() {
  for (const gridrule::check::Topic& topic : gridrule::check::operator_topics()) {
    print(fmt::format("\n## {}\n\n| form | meaning | example |\n|---|---|---|\n", topic.title));
    for (const gridrule::check::Operator& row : topic.operators) {
      const std::vector<std::string> others = other_names(row);
      const std::string also = others.empty() ? "" : fmt::format(" Also called `{}`.", fmt::join(others, "`, `"));
      print(fmt::format("| `{}` | {}{} | `{}` |\n", row.form(row.each_name()[0]), row.help, also, row.example));
    }
  }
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
    print(eval(flags->rule, flags->context.value_or("{}"), flags->engine.read()).json + "\n");
    return success;
  };
}

bool help_for_operator(const std::string& name) {
  if (name == "operators" || name == "operators-markdown") {
    name == "operators" ? list_operators() : list_operators_in_markdown();
    return true;
  }
  const gridrule::check::Operator* row = gridrule::check::find_operator(name);
  if (row == nullptr) return false;
  print(fmt::format("{}\n  {}\n  Example: {}\n", row->form(row->each_name()[0]), row->help, row->example));
  if (const auto others = other_names(*row); !others.empty())
    print(fmt::format("  Also called: {}\n", fmt::join(others, ", ")));
  return true;
}

}  // namespace gridrule::cli
