// Through the public header alone.
#include <cmath>
#include <functional>
#include <gridrule/gridrule.hpp>
#include <stdexcept>
#include <thread>
#include <tuple>

#include "tests/support/catch.hpp"

namespace gridrule::testing {
namespace {

const std::string farm = R"yaml(
name: Farm
params: {meal: 2, most: 9}
globals: {rings: 0}
world: {size: [4, 2]}
layers: {ground: {background: soil}, herd: {update: random, capacity: many}}
species:
  soil: {layer: ground, glyph: ., fields: {wet: {start: 0, range: [0, most]}}}
  cow:
    layer: herd
    fields: {weight: 10, name: '"none"'}
    rules: [{set: {weight: (+ weight meal)}}]
    events: {key space: [(set rings (+ rings 1))], click: [(die)]}
start: {map: [c], at: [1, 0]}
stop: (= (step) 50)
measures:
  heaviest: (with (best weight (find-all cow anywhere)) weight)
)yaml";

std::string message_of(const std::function<void()>& deed) {
  try {
    deed();
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "nothing was thrown";
}

bool says(const std::string& part, const std::function<void()>& deed) {
  const std::string message = message_of(deed);
  UNSCOPED_INFO(message);
  return message.find(part) != std::string::npos;
}

}  // namespace

TEST_CASE("occupants are put at exact points and told apart, and a button is pressed by its label") {
  Run run(Model::parse(R"yaml(
globals: {rings: 0}
world: {size: [4, 2], update: random, positions: exact}
species: {bee: {}}
buttons: {Ring: [(set rings (+ rings 1))]}
)yaml"));
  run.track_ids();
  run.put_at(3.25, 0.75, "bee");
  run.put(1, 1, "bee");
  const OccupantTable bees = run.occupants("bee");
  CHECK(bees.x == std::vector<std::int64_t>{3, 1});
  CHECK(bees.exact_x == std::vector{3.25, 1.5});
  CHECK(bees.exact_y == std::vector{0.75, 1.5});
  CHECK(bees.id.at(0) != bees.id.at(1));
  CHECK(says("not on the grid", [&] { run.put_at(-0.5, 0, "bee"); }));
  CHECK(says("not in the world", [&] { run.put_at(std::nan(""), 0, "bee"); }));
  run.press_button("Ring");
  CHECK(run.global("rings").number == 1);
  CHECK(says("Ring", [&] { run.press_button("Rung"); }));
}

TEST_CASE("a run is stepped, read, written and steered") {
  Run run(Model::parse(farm).with_param("meal", 3));
  CHECK(run.model().species() == std::vector<std::string>{"soil", "cow"});
  CHECK(run.model().params().at("meal") == "3");
  run.advance(2);
  CHECK(run.at(1, 0).fields.at("weight").number == 16);

  run.set_param("meal", 0.5);
  run.put(3, 1, "cow");
  run.set_field(3, 1, "name", R"("Daisy")");
  run.set_field(3, 1, "wet", 7);
  run.advance();
  run.press("space");
  CHECK(run.grid() == ".c..\n...c\n");
  CHECK(run.at(3, 1).fields.at("name").text == "Daisy");
  CHECK(std::isnan(run.at(3, 1).fields.at("name").number));
  CHECK(run.at(3, 1).fields.at("weight").number == 10.5);
  CHECK(run.all_at(3, 1).at(0).fields.at("wet").number == 7);
  CHECK(run.global("rings").number == 2);
  CHECK(run.measure("heaviest").number == 16.5);
  run.click(1, 0);
  CHECK(run.population("cow") == 1);

  run.advance(1000);
  CHECK(run.stopped());
  CHECK(run.step() == 50);
}

TEST_CASE("a snapshot, a branch and threads all give the same history") {
  const Model valley = Model::load("valley");
  Run whole(valley, {.seed = 4});
  whole.advance(10);
  Run resumed(Model::parse(whole.snapshot()));
  Run branch(valley, whole);
  for (Run* run : {&whole, &resumed, &branch}) run->advance(20);
  CHECK(resumed.hash() == whole.hash());
  CHECK(branch.hash() == whole.hash());

  std::vector<std::string> hashes(3);
  std::vector<std::jthread> threads;
  threads.reserve(hashes.size());
  for (std::string& hash : hashes) {
    threads.emplace_back([&] {
      Run run(valley, {.seed = 4});
      run.advance(30);
      hash = run.hash();
    });
  }
  threads.clear();
  CHECK(hashes == std::vector(3, whole.hash()));
}

TEST_CASE("mistakes are told, and change nothing") {
  const Model model = Model::parse(farm);
  Run run(model);
  run.set_field(0, 0, "wet", 9);
  const std::string before = run.hash();
  CHECK(says("<text>:1:", [] { Model::parse("species: [1"); }));
  CHECK(says("did you mean 'meal'?", [&] { run.set_param("mael", 1); }));
  CHECK(says("outside its range", [&] { run.set_param("most", 3); }));
  CHECK(says("not on the grid", [&] { run.put(4, 0, "cow"); }));
  CHECK(says("not on the grid", [&] { run.click(0, -1); }));
  CHECK(says("did you mean 'cow'?", [&] { run.put(0, 0, "cows"); }));
  CHECK(says("cannot hold", [&] { run.set_field(0, 0, "wet", 10); }));
  CHECK(says("field 'weight'", [&] { run.set_field(0, 0, "weight", 1); }));
  CHECK(says("no measure 'x'", [&] { std::ignore = run.measure("x"); }));
  CHECK(says("cannot go back", [&] { run.advance(-1); }));
  CHECK(says("no such engine", [&] { const Run other(model, {.engine = "quick"}); }));
  CHECK(says("limit is", [&] { const Run other(model.with_size(9000, 9000), {.max_memory = 1000}); }));
  CHECK(run.hash() == before);
}

TEST_CASE("fields are read and written as arrays, and occupants read as tables") {
  Run run(Model::parse(farm));
  const std::vector<double> wet{0, 1, 2, 3, 4, 5, 6, 7};
  run.set_field("wet", wet);
  CHECK(run.field("wet") == wet);
  CHECK(run.all_at(1, 1).at(0).fields.at("wet").number == 5);
  CHECK(says("cannot hold", [&] { run.set_field("wet", std::vector<double>{9, 9, 9, 9, 9, 9, 9, 10}); }));
  CHECK(says("8 cells, and 2 values", [&] { run.set_field("wet", std::vector<double>{1, 2}); }));
  CHECK(says("no field of numbers 'name'", [&] { std::ignore = run.field("name"); }));
  CHECK(run.field("wet") == wet);

  run.put(3, 1, "cow");
  run.set_field("weight", wet);
  CHECK(std::isnan(run.field("weight")[0]));
  CHECK(run.field("weight")[7] == 7);
  const OccupantTable cows = run.occupants("cow");
  CHECK(cows.x == std::vector<std::int64_t>{1, 3});
  CHECK(cows.y == std::vector<std::int64_t>{0, 1});
  CHECK(cows.fields.at("weight").at(0).number == 1);
  CHECK(cows.fields.at("name").at(1).text == "none");
}

TEST_CASE("a run keeps a time limit, and goes back to a checkpoint") {
  Run run(Model::load("forest-fire").with_size(40, 30), {.seed = 1});
  const Run::Checkpoint start = run.checkpoint();
  run.advance(std::int64_t{1} << 50, 0.02);
  const std::int64_t reached = run.step();
  const std::string hash = run.hash();
  CHECK(reached > 0);
  run.restore(start);
  CHECK(run.step() == 0);
  run.advance(reached);
  CHECK(run.hash() == hash);
}

TEST_CASE("an error tells its kind and its place") {
  const auto error_in = [](const std::function<void()>& deed) {
    try {
      deed();
    } catch (const std::exception& thrown) {
      return errors_of(thrown).at(0);
    }
    throw std::logic_error("nothing was thrown");
  };
  const Error typo = error_in([] { Model::parse("species:\n  a: {rules: [(dei)]}"); });
  CHECK(std::tuple(typo.kind, typo.file, typo.line) == std::tuple(Error::Kind::input, std::string("<text>"), 2));
  CHECK(typo.column > 0);
  Run failing(Model::parse("species: {a: {fields: {v: 1}, rules: [(set v (/ v (step)))]}}\nstart: {map: a}"));
  CHECK(error_in([&] { failing.advance(); }).kind == Error::Kind::rule);
  std::atomic<bool> cancel = false;
  Run run(Model::parse(farm), {.cancel = &cancel});
  cancel = true;
  CHECK(error_in([&] { run.advance(); }).kind == Error::Kind::cancelled);
  CHECK(errors_of(std::bad_alloc()).empty());
}

TEST_CASE("a rule is evaluated against a context") {
  CHECK(eval("(* a 2)", R"({"a": 21})").number == 42);
  CHECK(eval(R"(["concat", "\"a\"", 1])").json.front() == '"');
  CHECK(says("unknown operator", [] { eval("(frobnicate 1)"); }));
}

}  // namespace gridrule::testing
