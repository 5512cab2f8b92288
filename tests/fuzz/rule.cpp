// Fuzzes rule strings and, when the input begins with '@', .rule files. What is translated must be a sound world.
#include "dsl/golly/rule.hpp"

#include "dsl/check/check.hpp"
#include "dsl/document/read.hpp"
#include "dsl/golly/rule_file.hpp"
#include "tests/fuzz/promises.hpp"

using namespace gridrule;

namespace {

// The worlds of wider rules are slow to check, and differ only in their numbers.
constexpr std::size_t most_digits_of_a_range = 1;

std::string world_of(const SourcePtr& source) {
  if (source->text.starts_with('@'))
    return golly::world_text(golly::automaton_of(std::vector{golly::read_rule_file({source, 0, source->text.size()})}),
                             {{8, 8}});
  const golly::Translation rule = golly::translate({source, 0, source->text.size()});
  const SourcePtr name = make_source("name", rule.canonical);
  ensure(golly::translate({name, 0, name->text.size()}, {.has_own_edges = true}).canonical == rule.canonical,
         "a canonical rule is its own");
  const bool is_wide = rule.canonical.starts_with('R') && rule.canonical.find(',') > 1 + most_digits_of_a_range;
  return is_wide ? "" : rule.world;
}

void check_world(const std::string& text) {
  try {
    check::compile(document::read(make_source("world", text), {check::operator_names()}));
  } catch (const InputError& error) {
    const std::string& message = error.diagnostics().front().message;
    ensure(message.find("too many cases") != std::string::npos || message.find("at rest") != std::string::npos,
           error.what());
  }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return fuzz::try_reading(bytes, size, [](const SourcePtr& source) {
    if (const std::string world = world_of(source); !world.empty()) check_world(world);
  });
}
