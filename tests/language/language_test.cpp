// Runs the files beside this one, and the tests of every example.
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <tuple>

#include "dsl/check/operators/operators.hpp"
#include "dsl/document/bundled.hpp"
#include "dsl/document/read.hpp"
#include "dsl/source/limits.hpp"
#include "runtime/formats/export.hpp"
#include "runtime/inspect/world_tests.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/worlds.hpp"

namespace gridrule::testing {
namespace {

namespace fs = std::filesystem;
const fs::path here = GRIDRULE_ROOT "/tests/language";

std::string text_of(const fs::path& path) { return read_source(path)->text; }

Expr parsed(const std::string& text) { return parse_text_spelling(make_source("expression", text)); }

void run_tests_of(const document::Document& document, const std::vector<EngineChoice>& choices = engines()) {
  for (const document::Test& test : document.tests) {
    for (const EngineChoice engine : choices) {
      const TestResult result =
          run_test(document, test, {.seed = 1, .engine = engine == EngineChoice::native ? "native" : "reference"});
      INFO(test.name.text << ": " << (result.failure ? render(*result.failure) : ""));
      CHECK_FALSE(result.failure);
    }
  }
}

// What `check` says; for a file named run-*, also what ends its run.
std::string messages_of(const fs::path& path, EngineChoice engine) {
  std::string messages;
  try {
    const document::Document document = read_world(make_source(path.filename().string(), text_of(path)));
    for (const Diagnostic& diagnostic : check_world(document)) messages += render(diagnostic);
    if (!path.filename().string().starts_with("run-")) return messages;
    SimulationOptions options = with_seed(1, engine);
    options.max_memory = 1 << 20;
    Simulation(compile(document), options).advance(100);
  } catch (const InputError& error) {
    messages += std::string("refused\n") + error.what();
  } catch (const RunError& error) {
    messages += std::string("stopped\n") + error.what();
  }
  return messages;
}

std::string repeated(int times, const std::function<std::string(int)>& piece) {
  std::string text;
  for (int i = 0; i < times; ++i) text += piece(i);
  return text;
}

std::string with_rule(const std::string& rule, const std::string& functions = "") {
  return (functions.empty() ? "" : "define:\n" + functions) + "species:\n  fox:\n    rules:\n      - " + rule + "\n";
}

}  // namespace

TEST_CASE("expressions have the values in values.txt") {
  document::Document document = read_world((here / "values.yaml").string());
  std::vector<std::string> written;
  std::vector<std::string> expected;
  std::istringstream lines(text_of(here / "values.txt"));
  for (std::string line; std::getline(lines, line);) {
    const std::size_t arrow = line.find(" => ");
    if (line.empty() || line.starts_with(';')) continue;
    written.push_back(line);
    document.measures.push_back(
        {{"m" + std::to_string(written.size())}, parsed("(with (cell 1 1) " + line.substr(0, arrow) + ")")});
    expected.push_back(line.substr(arrow + 4));
  }
  REQUIRE(expected.size() > 80);
  const auto check_values = [&](const document::Document& spelled, EngineChoice engine) {
    Simulation simulation(compile(spelled), with_seed(1, engine));
    for (std::size_t i = 0; i < expected.size(); ++i) {
      INFO(written[i]);
      CHECK(ir::to_json(simulation.measure(i)) == expected[i]);
    }
  };
  for (const EngineChoice engine : engines()) check_values(document, engine);
  check_values(read_world(make_source("values.json", formats::export_text(document, {formats::Notation::json}))),
               EngineChoice::reference);
}

TEST_CASE("each operator's example uses it, and runs") {
  const document::Document world = read_world((here / "values.yaml").string());
  for (const check::Topic& topic : check::operator_topics()) {
    for (const check::Operator& row : topic.operators) {
      INFO(row.example);
      CHECK(row.example.find("(" + row.each_name()[0]) != std::string::npos);
      document::Document document = world;
      document.species[3].always = {parsed(std::string(row.example))};
      CHECK_NOTHROW(Simulation(compile(document), with_seed(1)).advance(1));
    }
  }
}

TEST_CASE("the small worlds pass their tests") {
  for (const fs::directory_entry& entry : fs::directory_iterator(here / "worlds")) {
    const document::Document document = read_world(entry.path().string());
    CHECK_FALSE(document.tests.empty());
    INFO(entry.path());
    run_tests_of(document);
  }
}

TEST_CASE("the small worlds pass their tests in the list spelling too") {
  for (const fs::directory_entry& entry : fs::directory_iterator(here / "worlds")) {
    INFO(entry.path());
    const std::string json = formats::export_text(read_world(entry.path().string()), {formats::Notation::json});
    run_tests_of(read_world(make_source("world.json", json)), {EngineChoice::reference});
  }
}

TEST_CASE("the examples have no warnings, and pass their tests") {
  for (const document::BundledFile& example : document::bundled_examples()) {
    const document::Document document = read_world(make_source(std::string(example.file_name), example.text));
    INFO(example.name);
    CHECK(check_world(document).empty());
    CHECK_FALSE(document.description.empty());
    run_tests_of(document);
  }
}

TEST_CASE("walkers who take any angle do not drift") {
  Simulation simulation(compile_text(R"yaml(
world: {size: [200, 200], update: random, capacity: many}
species:
  w: {rules: ["(let [a (random 0 (* 2 pi))] (move (offset (cos a) (sin a))))"]}
setup: ["(for [k (range 1000)] (spawn w (cell 100 100)))"]
measures: {across: (mean (around (x) anywhere)), down: (mean (around (y) anywhere))}
)yaml"),
                        with_seed(1));
  simulation.advance(100);
  for (const auto& [name, mean] : simulation.measures()) CHECK(std::abs(mean.number - 100) < 1);
}

TEST_CASE("the draws of stop, measures and looks do not depend on the rest of the file") {
  const auto observed = [](const std::string& species, const std::string& keys, const std::string& measures) {
    Simulation simulation(compile_text("world: {size: [4, 4]}\nstop: (chance 0.02)\nstart: {map: [a], at: [1, 1]}\n"
                                       "species: {" +
                                       species + "a: {colour: (rgb (random 0 255) 0 0), " + keys +
                                       "}}\n"
                                       "measures: {" +
                                       measures + "z: (random)}\n"),
                          with_seed(1));
    simulation.advance(999);
    const ir::Datum measure = simulation.measures().back().second;
    return std::tuple(simulation.step(), measure.number, simulation.colour(simulation.shown_at({1, 1})));
  };
  const auto plain = observed("", "", "");
  CHECK(std::get<0>(plain) == 173);
  CHECK(observed("b: {colour: (rgb 0 (x) 0)}, ", "", "") == plain);
  CHECK(observed("", "display: (random), events: {click: [(die)]}", "") == plain);
  CHECK(observed("", "fields: {f: 1}", "stop: (random), y: (random), ") == plain);
}

TEST_CASE("a test fails when its expectation does not hold") {
  const document::Document document = read_text(R"yaml(
species: {fox: {}}
start: {map: ["f "]}
tests: [{expect: {map: [" f"]}}, {expect: {that: (= (step) 0)}}, {expect: {map: [f, f]}}]
)yaml");
  for (const document::Test& test : document.tests) CHECK(run_test(document, test, {}).failure);
}

// GRIDRULE_UPDATE_GOLDEN=1 rewrites the .expected files.
TEST_CASE("mistaken worlds give their golden messages") {
  for (const fs::directory_entry& entry : fs::directory_iterator(here / "messages")) {
    if (entry.path().extension() != ".yaml") continue;
    const fs::path expected = fs::path(entry.path()).replace_extension(".expected");
    for (const EngineChoice engine : engines()) {
      const std::string messages = messages_of(entry.path(), engine);
      if (std::getenv("GRIDRULE_UPDATE_GOLDEN") != nullptr) std::ofstream(expected) << messages;
      INFO(entry.path());
      CHECK_FALSE(messages.empty());
      CHECK(messages == text_of(expected));
    }
  }
}

TEST_CASE("ruler's cases give ruler's answers") {
  const ir::Datum cases = evaluate("[\"value\", " + text_of(here / "expected/ruler.json") + "]", "{}");
  REQUIRE(cases.items.size() == 41);
  for (const ir::Datum& each : cases.items) {
    const std::string rule = ir::to_json(*each.find("rule"));
    INFO(rule);
    CHECK(ir::to_json(evaluate(rule, ir::to_json(*each.find("context")))) == ir::to_json(*each.find("result")));
  }
}

TEST_CASE("unlike in ruler, 0, false and an empty text are values, and only false is false") {
  const std::string context = R"({"zero": 0, "no": false, "blank": ""})";
  CHECK(ir::to_json(evaluate("(list (field zero 1) (field no 1) (field blank 1))", context)) == R"([0, false, ""])");
  CHECK(ir::to_json(evaluate("(list (not zero) (not no) (not blank))", context)) == "[false, true, false]");
  CHECK(ir::to_json(evaluate(R"(["boolean.And", 0, "", true])", "{}")) == "true");
}

TEST_CASE("each limit allows its own size and refuses one more") {
  const auto limit = [](int most, const std::function<std::string(int)>& world, const std::string& refusal) {
    INFO(refusal);
    CHECK_NOTHROW(Simulation(compile_text(world(most)), with_seed(1, EngineChoice::reference)).advance(1));
    try {
      compile_text(world(most + 1));
      FAIL("it was accepted");
    } catch (const InputError& error) {
      CHECK(error.diagnostics().at(0).message == refusal);
    }
  };
  limit(
      max_species,
      [](int count) {
        return "species:\n" + repeated(count, [](int i) { return "  s" + std::to_string(i) + ": {}\n"; });
      },
      "a layer can have 256 species, and this is one more");
  limit(
      1000,
      [](int count) {
        return with_rule("(for [h (range 1000)] (for [i (range 1000)] (for [j (range " + std::to_string(count) +
                         ")] j)))");
      },
      "with the loops around it, this loop has more than 1000000000 rounds");
  limit(
      max_field_length,
      [](int count) { return "species: {fox: {fields: {trail: (range " + std::to_string(count) + ")}}}"; },
      "a list of fixed length has at most 1024 numbers");
  limit(
      max_call_depth - 3,
      [](int count) { return with_rule("(cond" + repeated(count, [](int) { return " (> (x) 1) 2"; }) + ")"); },
      "with its functions expanded, this is nested more than 1000 deep");
  limit(
      4096, [](int count) { return with_rule("(let [" + repeated(count, [](int) { return "a 1 "; }) + "] a)"); },
      "this sees more than 4096 names from 'let'");
  limit(
      17,
      [](int count) { return with_rule("(let [a [1 2] " + repeated(count, [](int) { return "a [a a] "; }) + "] 1)"); },
      "written out, this has more than 1000000 nodes");
  // Each function doubles the one before.
  limit(
      17,
      [](int count) {
        const auto function = [](int i) {
          return "  (f" + std::to_string(i + 1) + "): (do (f" + std::to_string(i) + ") (f" + std::to_string(i) + "))\n";
        };
        return with_rule("(f" + std::to_string(count) + ")", "  (f0): 1\n" + repeated(count, function));
      },
      "with its functions expanded, the world has more than 1000000 nodes");
}

}  // namespace gridrule::testing
