// Each limit, from both sides.
#include "dsl/source/limits.hpp"

#include <fmt/format.h>

#include "tests/document/support.hpp"

namespace gridrule::testing {
namespace {

std::string nested(const std::string& opening, const std::string& closing, int depth) {
  return repeat(opening, depth) + "1" + repeat(closing, depth);
}

std::string dashes(int depth) { return repeat("- ", depth) + "1"; }
bool too_deep(const std::string& file) { return mentions(refusal_of(file), "nested too deeply"); }
bool too_large(const std::string& file) { return mentions(refusal_of(file), "too large"); }

// A file of exactly this many nodes once its aliases are expanded.
std::string aliases_making(std::int64_t nodes) {
  const std::int64_t rest = nodes - 1003;
  return "stop: [&a [" + repeat("1,", 999) + "]," + repeat("*a,", rest / 1000) + repeat("1,", rest % 1000) + "]";
}

}  // namespace

TEST_CASE("an expression nests up to the limit") {
  CHECK(refusal_of("stop: " + nested("(f ", ")", max_nesting)).empty());
  CHECK(too_deep("stop: " + nested("(f ", ")", max_nesting + 1)));
  CHECK(too_deep("stop: (f " + repeat("[", 100'000)));
}

TEST_CASE("a document nests up to the limit, its outermost mapping included") {
  CHECK(refusal_of("stop: " + nested("[", "]", max_nesting - 1)).empty());
  CHECK(too_deep("stop: " + nested("[", "]", max_nesting)));
  CHECK(refusal_of("stop:\n" + dashes(max_nesting - 1)).empty());
  CHECK(too_deep("stop:\n" + dashes(max_nesting)));
  CHECK(refusal_of(R"({"stop": )" + nested(R"({"a": )", "}", max_nesting - 1) + "}").empty());
  CHECK(too_deep(R"({"stop": )" + nested(R"({"a": )", "}", max_nesting) + "}"));
  for (const char* before : {"", "stop: ", "stop:\n- "}) CHECK(too_deep(before + repeat("[", 100'000)));
}

TEST_CASE("an alias is as deep as what it stands for") {
  const std::string anchor = "stop: &a " + nested("[", "]", max_nesting - 2);
  CHECK(refusal_of(anchor + "\nglobals: {a: *a}").empty());
  CHECK(too_deep(anchor + "\nglobals: {a: [*a]}"));
}

TEST_CASE("aliases expand up to the limit") {
  CHECK(refusal_of(aliases_making(max_nodes)).empty());
  CHECK(too_large(aliases_making(max_nodes + 1)));

  std::string laughs = "globals:\n  a0: &a0 [1, 1]\n";
  for (int i = 1; i < 60; ++i) {
    const std::string previous = "*a" + std::to_string(i - 1);
    laughs += fmt::format("  a{0}: &a{0} [{1}, {1}]\n", i, previous);
  }
  CHECK(too_large(laughs));
  CHECK(too_large("name: &a " + repeat("long", 100'000) + "\nstop: [" + repeat("*a,", 1000) + "]"));
}

TEST_CASE("the expressions of a file share the limit, which is reported once") {
  const std::string million = "setup: [&a (f" + repeat(" 1", 999) + ")" + repeat(", *a", max_nodes / 1000 - 1) + "]\n";
  CHECK(refusal_of(million).empty());
  const std::string messages = refusal_of(million + "globals: {a: 1, b: 2}");
  CHECK(mentions(messages, "world.yaml:2:14: error: this is too large"));
  CHECK(messages.find("error:") == messages.rfind("error:"));
}

TEST_CASE("seeds and steps are whole numbers up to their limits") {
  for (const std::string key : {"seed", "steps"}) {
    for (const std::string form : {"world: {{{}: {}}}", "tests: {{{}: {}, expect: {{that: true}}}}"}) {
      const auto allowed = [&](std::int64_t value) {
        return refusal_of(fmt::format(fmt::runtime(form), key, value)).empty();
      };
      const std::int64_t most = key == "seed" ? max_seed : max_steps;
      CHECK((allowed(0) && allowed(most)));
      CHECK_FALSE((allowed(-1) || allowed(most + 1)));
    }
  }
  CHECK(read_text(fmt::format("world: {{seed: {}}}", max_seed)).world.seed == max_seed);
}

}  // namespace gridrule::testing
