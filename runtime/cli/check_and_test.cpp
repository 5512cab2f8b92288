// `gridrule check` and `gridrule test`.
#include <fmt/format.h>

#include <algorithm>

#include "dsl/source/text.hpp"
#include "runtime/cli/console.hpp"
#include "runtime/cli/shared_flags.hpp"
#include "runtime/simulation/world_tests.hpp"

namespace gridrule::cli {
namespace {

std::string side_by_side(std::vector<std::string> expected, std::vector<std::string> actual) {
  const std::size_t rows = std::max(expected.size(), actual.size());
  expected.resize(rows);
  actual.resize(rows);
  expected.insert(expected.begin(), "expected");
  actual.insert(actual.begin(), "actual");
  int widest = 0;
  for (const auto* side : {&expected, &actual}) {
    for (const std::string& row : *side) widest = std::max(widest, display_width(printable(row)));
  }
  const auto padded = [widest](const std::string& row) {
    return printable(row) + std::string(widest - display_width(printable(row)), ' ');
  };
  std::string text;
  for (std::size_t row = 0; row <= rows; ++row) {
    const bool differs = row > 0 && padded(expected[row]) != padded(actual[row]);
    text += fmt::format("  {} | {}{}\n", padded(expected[row]), padded(actual[row]), differs ? " <" : "");
  }
  return text;
}

ExitStatus check(const std::vector<std::string>& worlds) {
  ExitStatus status = success;
  for (const std::string& world : worlds) {
    Diagnostics found;
    found.attempt([&] {
      for (const Diagnostic& diagnostic : check_world(read_world(world))) found.add(diagnostic);
    });
    report(found.sorted());
    if (found.has_errors()) {
      status = bad_input;
    } else {
      print(fmt::format("{}: ok\n", printable(world)));
    }
  }
  return status;
}

ExitStatus test(const std::vector<std::string>& worlds, const EngineFlags& flags) {
  const SimulationOptions options = flags.read();
  int passed = 0;
  int failed = 0;
  bool all_readable = true;
  for (const std::string& world : worlds) {
    Diagnostics found;
    found.attempt([&] {
      const document::Document document = read_world(world);
      report(compile(document)->warnings);
      if (document.tests.empty()) print(fmt::format("{}: no tests\n", printable(world)));
      for (const document::Test& test : document.tests) {
        const TestResult result = run_test(document, test, options);
        ++(result.failure ? failed : passed);
        print(
            fmt::format("{} {}: {}\n", result.failure ? "FAIL" : "ok  ", printable(world), printable(test.name.text)));
        if (result.failure) print(render(*result.failure));
        for (const std::string& value : result.values) print("  " + value + "\n");
        if (!result.actual.empty()) print(side_by_side(result.expected, result.actual));
      }
    });
    report(found.sorted());
    all_readable = all_readable && !found.has_errors();
  }
  print(fmt::format("{} passed, {} failed\n", passed, failed));
  if (!all_readable) return bad_input;
  return failed > 0 ? rule_failed : success;
}

}  // namespace

Action check_command(Arguments& arguments) {
  const auto worlds = std::make_shared<std::vector<std::string>>();
  arguments.texts("WORLD", "", *worlds, "One or more");
  return [worlds] { return check(*worlds); };
}

Action test_command(Arguments& arguments) {
  const auto worlds = std::make_shared<std::vector<std::string>>();
  const auto flags = std::make_shared<EngineFlags>();
  arguments.texts("WORLD", "", *worlds, "One or more");
  flags->declare(arguments);
  return [worlds, flags] { return test(*worlds, *flags); };
}

}  // namespace gridrule::cli
