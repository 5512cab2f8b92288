// Chance has the right odds: the draws, and who wins a cell in a sync pass.
#include <fmt/format.h>

#include <cmath>

#include "tests/support/catch.hpp"
#include "tests/support/worlds.hpp"

namespace gridrule::testing {
namespace {

constexpr int draws = 4000;
// A fair sample lies further from its mean, in standard errors, about once in 150,000.
constexpr double slack = 4.5;

std::vector<double> sample_of(const std::string& draw) {
  const ir::Datum list = evaluate(fmt::format("(collect [i (range {})] {})", draws, draw), "{}", with_seed(1));
  std::vector<double> numbers;
  numbers.reserve(draws);
  for (const ir::Datum& item : list.items) numbers.push_back(item.kind == ir::Datum::Kind::nil ? NAN : item.number);
  REQUIRE(numbers.size() == draws);
  return numbers;
}

void check_share(double hits, double tries, double chance) {
  CHECK(std::abs(hits - tries * chance) <= slack * std::sqrt(tries * chance * (1 - chance)));
}

}  // namespace

TEST_CASE("draws have their distribution's mean and variance, at small and huge parameters") {
  struct Moments {
    std::string draw;
    double mean = 0;
    double variance = 0;
    double excess_kurtosis = 0;
  };
  std::vector<Moments> cases;
  for (const double mean : {0.01, 0.7, 4.0, 9.9, 10.0, 31.0, 800.0, 1e6, 1e12, 1e15})
    cases.push_back({fmt::format("(poisson {})", mean), mean, mean, 1 / mean});
  for (const double tries : {1.0, 7.0, 40.0, 1000.0, 1e9, 1e15}) {
    for (const double p : {0.5, 0.3, 0.97, 0.5 / tries, 1 - 0.25 / tries}) {
      const double variance = tries * p * (1 - p);
      cases.push_back(
          {fmt::format("(binomial {} {})", tries, p), tries * p, variance, (1 - 6 * p * (1 - p)) / variance});
    }
  }
  for (const double mean : {1e-9, 2.0, 1e12})
    cases.push_back({fmt::format("(exponential {})", mean), mean, mean * mean, 6});

  for (const Moments& expected : cases) {
    INFO(expected.draw);
    double offset = 0;
    double variance = 0;
    bool is_possible = true;
    for (const double drawn : sample_of(expected.draw)) {
      offset += (drawn - expected.mean) / draws;
      variance += std::pow(drawn - expected.mean, 2) / draws;
      is_possible = is_possible && drawn >= 0 && (drawn == std::floor(drawn) || expected.draw.starts_with("(exp"));
    }
    CHECK(is_possible);
    CHECK(std::abs(offset) <= slack * std::sqrt(expected.variance / draws));
    CHECK(std::abs(variance / expected.variance - 1) <=
          slack * std::sqrt((expected.excess_kurtosis + 2) / draws) + 1e-9);
  }
}

TEST_CASE("each outcome of a draw is as likely as it should be") {
  const auto [draw, odds] = GENERATE(table<std::string, std::vector<double>>({
      {"(pick-by [k [0 1 2 3]] (at [1 0 6 3] k))", {0.1, 0, 0.6, 0.3}},
      {"(pick-by [k [0 1]] (at [1e-300 3e-300] k))", {0.25, 0.75}},
      {"(pick-by [k [0 1]] (at [1e300 3e300] k))", {0.25, 0.75}},
      {"(index-of (shuffle [0 1 2]) [[0 1 2] [0 2 1] [1 0 2] [1 2 0] [2 0 1] [2 1 0]])", std::vector(6, 1.0 / 6)},
      {"(index-of (sample 2 [0 1 2]) [[0 1] [0 2] [1 0] [1 2] [2 0] [2 1]])", std::vector(6, 1.0 / 6)},
      {"(floor (/ (index-of 0 (shuffle (range 20))) 5))", std::vector(4, 0.25)},
      {"(floor (/ (at (sample 3 (range 20)) 2) 5))", std::vector(4, 0.25)},
      {"(binomial 3 0.5)", {0.125, 0.375, 0.375, 0.125}},
      {"(poisson 1)", {std::exp(-1), std::exp(-1), std::exp(-1) / 2, std::exp(-1) / 6}},
      // Each round of a loop draws afresh.
      {"(let [k 0] (repeat 2 (when (chance 0.5) (set k (+ k 1)))) k)", {0.25, 0.5, 0.25}},
      {"(let [k 0] (while (chance 0.5) (set k (+ k 1))) k)", {0.5, 0.25, 0.125, 0.0625}},
  }));
  INFO(draw);
  const std::vector<double> sample = sample_of(draw);
  for (std::size_t outcome = 0; outcome < odds.size(); ++outcome) {
    INFO(outcome);
    check_share(static_cast<double>(std::ranges::count(sample, static_cast<double>(outcome))), draws, odds[outcome]);
  }
}

TEST_CASE("all who claim a cell are as likely to get it") {
  // Four stand around each free cell, and claim it in these ways.
  const auto [north, east, south, west] = GENERATE(table<std::string, std::string, std::string, std::string>({
      {"(move s)", "(move w)", "(move n)", "(move e)"},
      {"(move s)", "(spawn child w)", "(spawn child n)", "(move e)"},
      {"(or (move n) (move s))", "(do (spawn child e) (spawn child w))", "(move n)", "(spawn child e)"},
  }));
  INFO(north << east << south << west);
  constexpr int side = 120;
  constexpr double contests = side * side / 9.0;
  Simulation simulation(compile_text(fmt::format(R"yaml(
world: {{size: [{0}, {0}]}}
define:
  (at-offset across down): (and (= (mod (x) 3) across) (= (mod (y) 3) down))
  (wins which): (count (where (and won (= side which))) anywhere)
species:
  child: {{}}
  rival:
    fields: {{won: false, side: (+ (mod (x) 3) (* 3 (mod (y) 3)))}}
    rules:
      - (set won (if (cond (= side 1) {1} (= side 5) {2} (= side 7) {3} {4}) true false))
start:
  - {{fill: {{rival: 1}}, where: (or (at-offset 1 0) (at-offset 2 1) (at-offset 1 2) (at-offset 0 1))}}
measures: {{north: (wins 1), east: (wins 5), south: (wins 7), west: (wins 3)}}
)yaml",
                                                 side, north, east, south, west)),
                        with_seed(1, EngineChoice::reference));
  simulation.advance(1);
  double winners = 0;
  for (const auto& [name, wins] : simulation.measures()) {
    INFO(name);
    check_share(wins.number, contests, 0.25);
    winners += wins.number;
  }
  CHECK(winners == contests);
}

TEST_CASE("ties between shortest ways are broken evenly") {
  Simulation simulation(compile_text(R"yaml(
world: {neighbourhood: moore, background: floor}
species: {floor: {glyph: "."}, door: {glyph: D}}
start: {map: [..D, ..., ...]}
measures:
  ways: (with (cell 0 1) (collect [i (range 4000)] (index-of (way-to door floor) [ne e])))
)yaml"),
                        with_seed(1));
  double easts = 0;
  const ir::Datum ways = simulation.measure(0);
  for (const ir::Datum& way : ways.items) easts += way.number;
  check_share(easts, draws, 0.5);
}

}  // namespace gridrule::testing
