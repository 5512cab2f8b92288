// The examples against their published figures, and the bundled libraries against their claims.
#include <fmt/format.h>

#include <cmath>
#include <map>
#include <numbers>

#include "tests/support/catch.hpp"
#include "tests/support/worlds.hpp"

namespace gridrule::testing {
namespace {

// The measures and the populations, by name.
using Figures = std::map<std::string, double>;

Figures figures_of(Simulation& simulation) {
  Figures figures;
  for (const auto& [name, value] : simulation.measures()) figures[name] = value.number;
  for (const auto& [name, count] : simulation.populations()) figures[name] = static_cast<double>(count);
  return figures;
}

Figures figures_after(const ProgramPtr& program, int steps, int seed = 1) {
  Simulation simulation(program, with_seed(seed));
  simulation.expect_steps(steps);
  simulation.advance(steps);
  return figures_of(simulation);
}

double mean_over_seeds(const ProgramPtr& program, const std::string& name, int steps, int seeds) {
  double total = 0;
  for (int seed = 1; seed <= seeds; ++seed) total += figures_after(program, steps, seed).at(name);
  return total / seeds;
}

struct Sampling {
  int settling = 0;
  int samples = 1;
  int every = 1;
};

double mean_over_time(const ProgramPtr& program, const std::string& name, Sampling sampling) {
  Simulation simulation(program, with_seed(1));
  simulation.expect_steps(sampling.settling + sampling.samples * sampling.every);
  simulation.advance(sampling.settling);
  double total = 0;
  for (int sample = 0; sample < sampling.samples; ++sample) {
    simulation.advance(sampling.every);
    total += figures_of(simulation).at(name);
  }
  return total / sampling.samples;
}

bool is_near(double found, double expected, double tolerance) {
  UNSCOPED_INFO(found << " against " << expected);
  return std::abs(found - expected) <= tolerance;
}

// Both of the epidemics infect two for each case at first, so that z = 1 - exp(-2z).
constexpr double final_size = 0.7968;

Figures linked(int people, const std::string& call) {
  return figures_after(compile_text(fmt::format(R"yaml(
use: [networks]
world: {{size: [{}, 1]}}
define:
  (degrees): (around (length friends) anywhere)
  (share-with least): (/ (count (where (>= (length friends) least)) anywhere) (width))
  (closed): (sum (collect [one friends] (length (filter [two friends] (in two (with one friends))))))
species:
  person:
    fields: {{friends: {{start: [], holds: occupants}}}}
start: {{fill: {{person: 1}}}}
setup: ["(let [people (find-all person anywhere)] {})"]
measures:
  links: (/ (sum (degrees)) 2)
  spread: (sd (degrees))
  least: (min (degrees))
  with-4: (share-with 4)
  with-16: (share-with 16)
  faulty: |
    (length (filter [one (find-all person anywhere)]
      (with one (or (in one friends)
                    (< (length (distinct friends)) (length friends))
                    (any [two friends] (not (in one (with two friends))))))))
  clustering: (mean (around (/ (closed) (length friends) (- (length friends) 1)) anywhere))
)yaml",
                                                people, call)),
                       0);
}

// A unit of heat in one corner, beside a wall with a gap, and a cell that is shut in.
Figures diffused(const std::string& world, double fading, int steps) {
  return figures_after(compile_text(fmt::format(R"yaml(
use: [diffusion]
world: {{background: air, {}}}
species:
  air:
    glyph: "."
    fields: {{heat: (if (= (x) (y) 0) 1 0)}}
    rules: [(set heat (fade (spread heat (around heat) 0.8) {}))]
  wall: {{glyph: "#"}}
start: {{map: ["..#....", "..#.###", "..#.#.#", "....###"]}}
measures:
  total: (sum (around heat anywhere))
  corner: (with (cell 0 0) heat)
  beside: (with (cell 1 0) heat)
  shut-in: (with (cell 5 2) heat)
)yaml",
                                                world, fading)),
                       steps);
}

}  // namespace

TEST_CASE("a random network has its links, and Poisson's spread of degrees") {
  const Figures network = linked(2000, "(random-network people 4)");
  CHECK(network.at("links") == 4000);
  CHECK(network.at("faulty") == 0);
  CHECK(is_near(network.at("spread"), 2, 0.12));
  CHECK(network.at("clustering") < 0.01);
}

TEST_CASE("a small world keeps the clustering of its ring, less the triangles that are rewired") {
  const double rewiring = GENERATE(0.0, 0.1, 1.0);
  const Figures network = linked(600, fmt::format("(small-world-network people 6 {})", rewiring));
  CHECK(network.at("links") == 1800);
  CHECK(network.at("faulty") == 0);
  CHECK((network.at("spread") == 0) == (rewiring == 0));
  // Barrat and Weigt: 3(k - 2) / 4(k - 1) on the ring, times (1 - p)^3.
  CHECK(is_near(network.at("clustering"), 0.6 * std::pow(1 - rewiring, 3), 0.04));
}

TEST_CASE("preferential attachment gives degrees a power-law tail") {
  const Figures network = linked(2000, "(preferential-network people 4)");
  CHECK(network.at("links") == 2 * 2000 - 3);
  CHECK(network.at("least") == 2);
  CHECK(network.at("faulty") == 0);
  // The share with k or more is m(m + 1) / k(k + 1). Attaching uniformly would give 0.44 and 0.003.
  CHECK(is_near(network.at("with-4"), 6.0 / 20, 0.03));
  CHECK(is_near(network.at("with-16"), 6.0 / 272, 0.008));
}

TEST_CASE("a network with too few members for its degree links them all") {
  const std::string call =
      GENERATE("(random-network people 20)", "(small-world-network people 20 0.5)", "(preferential-network people 20)");
  for (const int people : {1, 2, 5, 6}) {
    CAPTURE(call, people);
    const Figures network = linked(people, call);
    CHECK(2 * network.at("links") == people * (people - 1));
    CHECK(network.at("faulty") == 0);
  }
}

TEST_CASE("diffusion keeps the total, and evens it out over all that it can reach") {
  const std::string world = GENERATE("edges: wall", "edges: wrap", "neighbourhood: von-neumann", "neighbourhood: hex");
  CAPTURE(world);
  const Figures room = diffused(world, 0, 1000);
  CHECK(is_near(room.at("total"), 1, 1e-12));
  CHECK(is_near(room.at("corner"), 1.0 / 16, 1e-3));
  CHECK(room.at("shut-in") == 0);
}

TEST_CASE("each neighbour gets an equal part of the share, and fading takes its share of the total") {
  const Figures first = diffused("edges: wall", 0, 1);
  CHECK(is_near(first.at("beside"), 0.1, 1e-12));
  CHECK(is_near(first.at("corner"), 0.7, 1e-12));
  const Figures faded = diffused("edges: wall", 0.1, 10);
  CHECK(is_near(faded.at("total"), std::pow(0.9, 10), 1e-12));
}

TEST_CASE("traffic has the flows that are known exactly", "[native]") {
  CHECK(figures_after(compile_example("traffic", {.params = {"dawdle=0"}, .size = "2000x1"}), 1000).at("flow") == 0.8);
  const ProgramPtr slow =
      compile_example("traffic", {.params = {"density=0.5", "top-speed=1", "dawdle=0.5"}, .size = "4000x1"});
  CHECK(is_near(mean_over_time(slow, "flow", {500, 50, 10}), (1 - std::sqrt(0.5)) / 2, 0.003));
}

TEST_CASE("an epidemic on a random network has its final size, and every later case a source") {
  const Figures epidemic =
      figures_after(compile_example("contacts", {.params = {"people=2000", "first-cases=10"}}), 100);
  CHECK(is_near(epidemic.at("attack-rate"), final_size, 0.05));
  CHECK(epidemic.at("traced") == epidemic.at("recovered") - 10);
}

TEST_CASE("so has one among walkers who mix well", "[native]") {
  // Each case meets 3000 pi 1.5^2 / (80 * 50) others in each of five steps.
  const ProgramPtr program = compile_example(
      "outbreak", {.params = {"people=3000", "first-cases=10", "stride=30", "illness=5", "contagion=0.07545"}});
  CHECK(is_near(mean_over_seeds(program, "immune", 200, 2) / 3000, final_size, 0.035));
}

TEST_CASE("the sandpile steepens to its critical height", "[native]") {
  CHECK(is_near(mean_over_time(compile_example("avalanche"), "mean-height", {10'000, 20, 100}), 2.105, 0.012));
}

TEST_CASE("the flock is as ordered as that of a separate program", "[native]") {
  // Seeds differ by 0.11, and birds that ignored each other would give 0.06.
  const ProgramPtr program = compile_example("flock", {.params = {"matching=0.05", "room=1", "separation=0.015"}});
  CHECK(is_near(mean_over_seeds(program, "order", 100, 12), 0.21, 0.1));
}

TEST_CASE("more traits leave more cultures, as in Axelrod's table", "[native]") {
  const auto cultures = [](const std::string& traits) {
    return mean_over_seeds(compile_example("cultures", {.params = {traits}, .size = "10x10"}), "cultures", 20'000, 6);
  };
  // His 1.0 and 20.0 are means of ten runs, and with 15 traits runs differ by 8.
  CHECK(is_near(cultures("traits=5"), 1, 0.5));
  CHECK(is_near(cultures("traits=15"), 20, 10));
}

TEST_CASE("31.8% cooperate in Nowak and May's game", "[native]") {
  const ProgramPtr program = compile_example("dilemma", {.params = {"cheats=0.1"}, .size = "150x150", .edges = "wrap"});
  CHECK(is_near(mean_over_time(program, "cooperating", {150, 30, 5}), 0.318, 0.008));
}

TEST_CASE("76% become ethnocentric, as Hammond and Axelrod found", "[native]") {
  CHECK(is_near(mean_over_time(compile_example("ethnocentrism"), "ethnocentric", {1000, 20, 50}), 0.76, 0.08));
}

TEST_CASE("termites gather hundreds of piles into a few", "[native]") {
  const ProgramPtr program = compile_example("termites");
  CHECK(figures_after(program, 0).at("piles") > 400);
  CHECK(figures_after(program, 5000).at("piles") < 50);
}

TEST_CASE("a cluster first spans the rock at the percolation threshold", "[native]") {
  // At this size seeds differ by 0.025.
  CHECK(is_near(mean_over_seeds(compile_example("percolation", {.size = "48x48"}), "open", 250, 16), 0.5927, 0.02));
}

TEST_CASE("mutation and selection balance where Haldane said", "[native]") {
  // A share u / s of genes is broken, and a little less since mutation also mends them.
  const ProgramPtr program =
      compile_example("genomes", {.params = {"genes=4", "harm=0.5", "mutation=0.02"}, .size = "64x3"});
  CHECK(is_near(1 - mean_over_time(program, "soundness", {30, 200, 1}), 0.02 / 0.5, 0.008));
}

TEST_CASE("Vicsek's swarm loses its order to noise", "[native]") {
  const auto order = [](const std::string& noise) {
    return mean_over_time(compile_example("vicsek", {.params = {noise, "swimmers=100"}, .size = "30x30"}), "order",
                          {150, 50, 2});
  };
  // At best the order is that of the noise alone about one course, and at worst that of a random walk.
  CHECK(is_near(order("noise=1"), std::sin(0.5) / 0.5, 0.03));
  CHECK(is_near(order("noise=6.283"), std::sqrt(std::numbers::pi / 400), 0.025));
}

TEST_CASE("the gas settles to Maxwell's speeds, and keeps its energy", "[native]") {
  const ProgramPtr program = compile_example("gas");
  // In two dimensions the mean speed is sqrt(pi) / 2 of the root mean square.
  CHECK(is_near(mean_over_time(program, "mean-speed", {200, 20, 20}) / 0.2, std::sqrt(std::numbers::pi) / 2, 0.01));
  CHECK(is_near(figures_after(program, 100).at("energy"), 0.02, 1e-12));
}

}  // namespace gridrule::testing
