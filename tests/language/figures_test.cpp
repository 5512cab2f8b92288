// Results that are known from other programs, and from the laws of chance.
#include <fmt/format.h>

#include <cmath>
#include <map>

#include "tests/support/catch.hpp"
#include "tests/support/worlds.hpp"

namespace gridrule::testing {
namespace {

std::string expected_text(const std::string& name) {
  return read_source(GRIDRULE_ROOT "/tests/language/expected/" + name)->text;
}

double population(Simulation& simulation, const std::string& species) {
  for (const auto& [name, count] : simulation.populations()) {
    if (name == species) return static_cast<double>(count);
  }
  throw std::out_of_range(species);
}

std::string measure(Simulation& simulation, const std::string& wanted) {
  for (const auto& [name, value] : simulation.measures()) {
    if (name == wanted) return ir::to_json(value);
  }
  throw std::out_of_range(wanted);
}

void compare_with_the_book(const std::string& world, int runs, EngineChoice engine) {
  const ir::Datum book = *evaluate("[\"value\", " + expected_text("elife.json") + "]", "{}").find(world);
  const std::vector<ir::Datum>& points = book.find("at")->items;
  const ProgramPtr program = compile_example(world);
  std::map<std::pair<std::size_t, std::string>, double> totals;
  for (int seed = 0; seed < runs; ++seed) {
    Simulation simulation(program, with_seed(seed, engine));
    for (std::size_t i = 0; i < points.size(); ++i) {
      simulation.advance(std::llround(points[i].find("step")->number) - simulation.step());
      for (const char* species : {"plant", "eater"}) totals[{i, species}] += population(simulation, species);
    }
  }
  REQUIRE(totals.size() == 8);
  for (const auto& [key, total] : totals) {
    const ir::Datum& expected = *points[key.first].find(key.second);
    const double standard_error = expected.find("sd")->number * std::sqrt(1.0 / runs + 1 / book.find("runs")->number);
    INFO(world << ", " << key.second << " at point " << key.first);
    CHECK(std::abs(total / runs - expected.find("mean")->number) < 4 * standard_error);
  }
}

// Pearson's statistic, within five standard deviations of its mean.
void check_uniform(const std::vector<double>& counts) {
  double total = 0;
  for (const double count : counts) total += count;
  const double each = total / static_cast<double>(counts.size());
  double statistic = 0;
  for (const double count : counts) statistic += (count - each) * (count - each) / each;
  const auto freedom = static_cast<double>(counts.size() - 1);
  CHECK(each >= 20);
  CHECK(statistic < freedom + 5 * std::sqrt(2 * freedom));
}

// Tallies the world's first measure, a number or a list of them, after each step.
std::vector<double> tally(const std::string& world, std::size_t outcomes, int steps) {
  std::vector<double> counts(outcomes);
  Simulation simulation(compile_text(world), with_seed(3));
  simulation.expect_steps(steps);
  for (int step = 0; step < steps; ++step) {
    simulation.advance(1);
    const ir::Datum value = simulation.measure(0);
    for (const ir::Datum& outcome : value.kind == ir::Datum::Kind::list ? value.items : std::vector{value})
      ++counts.at(std::llround(outcome.number));
  }
  return counts;
}

}  // namespace

TEST_CASE("the followers walk as in the book") {
  for (const EngineChoice engine : engines()) {
    Simulation simulation(compile_example("followers"), with_seed(1, engine));
    std::string printed;
    for (int step = 0; step <= 40; ++step, simulation.advance(1)) {
      if (step > 0) printed += "\n";
      for (Word y = 0; y < simulation.program().grid.height; ++y) printed += simulation.row_text(y) + "\n";
    }
    CHECK(printed == expected_text("followers.txt"));
  }
}

TEST_CASE("the valley and the meadow have the book's populations") {
  compare_with_the_book("valley", 600, EngineChoice::reference);
  compare_with_the_book("meadow", 8, EngineChoice::automatic);
}

TEST_CASE("the deterministic worlds give their exact results") {
  for (const EngineChoice engine : engines()) {
    Simulation ant(compile_example("langton"), with_seed(1, engine));
    ant.advance(11'000);
    CHECK(population(ant, "black") == 834);
    CHECK(ant.row_text(64).find('A') == 16);

    Simulation pile(compile_example("sandpile"), with_seed(1, engine));
    pile.advance(10'000);
    CHECK(pile.step() == 571);
    CHECK(measure(pile, "total") == "2896");

    Simulation mix(compile_example("gray-scott", {.size = "32x32"}), with_seed(1, engine));
    mix.advance(100);
    CHECK(measure(mix, "mean-v") == "0.05592302829459613");

    Simulation tiles(compile_example("problock"), with_seed(1, engine));
    for (const Word x : {1, 2, 3}) tiles.click({x, 2});
    tiles.press("key space");
    CHECK(measure(tiles, "alive") == "3");
    CHECK(measure(tiles, "column") == R"(["DEAD", "ALIVE", "ALIVE", "ALIVE", "DEAD"])");
  }
}

TEST_CASE("the shuffle is uniform") {
  // Four take a ticket each, in one of 24 orders.
  for (const std::string capacity : {"1", "many"}) {
    check_uniform(tally("world: {update: random, capacity: " + capacity + R"yaml(}
globals: {next: 0}
species:
  p:
    fields: {ticket: 0}
    rules: [{set: {ticket: next, next: (mod (+ next 1) 4)}}]
start: {map: pppp}
measures:
  order: |
    (let [t (around ticket anywhere)
          rank (collect [i (range 3)] (length (filter [j (range 4)] (and (> j i) (< (at t j) (at t i))))))]
      (+ (* 6 (at rank 0)) (* 2 (at rank 1)) (at rank 2)))
)yaml",
                        24, 4800));
  }
}

TEST_CASE("one woken by another acts as often as its place in the shuffle would allow") {
  // With three present, the sleeper comes after its waker half of the time.
  check_uniform(tally(R"yaml(
world: {update: random}
globals: {acted: 0, outcome: 0}
species:
  waker: {rules: [(with e (become riser))]}
  sleeper: {}
  riser: {rules: [(set acted 1)]}
  other: {let: {idle: 1}}
start: {map: wso}
each-step:
  - do: [(set outcome acted), (set acted 0), (with (cell 1 0) (become sleeper))]
measures: {outcome: outcome}
)yaml",
                      2, 4000));
}

TEST_CASE("every way to choose a cell is uniform") {
  const auto among = [](const std::string& choice, const std::string& what_where, std::size_t outcomes) {
    INFO(choice);
    check_uniform(tally(fmt::format(R"yaml(
world: {{size: [9, 9]}}
species: {{dot: {{}}, rock: {{}}}}
start: {{map: ["d  r    d", "", "", "", "", "", "", "", "  d    rd"]}}
measures:
  chosen: |
    (with (cell 4 4)
      (let [spots (find-all {})]
        (collect [i (range 100)]
          (let [chosen {}] (first [k (range (length spots))] (= (at spots k) chosen))))))
)yaml",
                                    what_where, choice),
                        outcomes, 30));
  };
  among("(find empty)", "empty", 8);
  among("(pick (neighbours))", "empty", 8);
  among("(best 1)", "empty", 8);
  among("(nearest empty)", "empty [n e s w]", 4);
  among("(find empty (moore 4))", "empty (moore 4)", 74);
  among("(best 1 anywhere)", "[empty dot rock] anywhere", 81);
  among("(find empty anywhere)", "empty anywhere", 75);
  among("(find dot anywhere)", "dot anywhere", 4);
  among("(find [dot rock] anywhere)", "[dot rock] anywhere", 6);
  among("(find (where (= self rock)) anywhere)", "rock anywhere", 2);
}

TEST_CASE("draws are independent across places in a rule, actors, steps and seeds") {
  const std::string world = R"yaml(
world: {size: [40, 40], edges: wrap, background: cell}
define: {(draw): (random-int 0 7)}
species:
  cell:
    fields: {a: (draw), b: 0, before: 0}
    rules: [{set: {a: (draw), b: (draw), before: a}}]
measures:
  pairs: (around (+ (* 8 a) )yaml";
  for (const std::string other : {"b", "before", "(with e a)", "(with s a)", "(with e b)"}) {
    INFO(other);
    check_uniform(tally(world + other + ") anywhere)", 64, 10));
  }

  const ProgramPtr one_draw = compile_text("species: {fox: {}}\nmeasures: {draw: (random-int 0 7)}");
  std::vector<double> pairs(64);
  const auto draw = [&](int seed) { return std::llround(Simulation(one_draw, with_seed(seed)).measure(0).number); };
  for (int seed = 0; seed < 4000; seed += 2) ++pairs.at(8 * draw(seed) + draw(seed + 1));
  check_uniform(pairs);
}

TEST_CASE("normal has its mean and spread") {
  Simulation simulation(compile_text(R"yaml(
world: {size: [200, 100], background: cell}
species: {cell: {fields: {v: (normal 3 2)}}}
measures: {mean: (mean (around v anywhere)), variance: (mean (around (pow (- v 3) 2) anywhere))}
)yaml"),
                        with_seed(1));
  CHECK(std::abs(simulation.measure(0).number - 3) < 0.06);
  CHECK(std::abs(simulation.measure(1).number - 4) < 0.16);
}

TEST_CASE("the last empty cells of a nearly full grid are found, evenly") {
  // A search that went through the grid for each of these turns would outlast any test run.
  check_uniform(tally(R"yaml(
world: {size: [400, 250], update: random}
species:
  person: {rules: [(move (find empty anywhere))]}
start: {scatter: {person: 99900}}
measures: {holes: "(collect [hole (find-all empty anywhere)] (with hole (floor (/ (y) 50))))"}
)yaml",
                      5, 3));
}

}  // namespace gridrule::testing
