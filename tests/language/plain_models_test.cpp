// Paths, clusters, regions and long lists, beside plain code that does the same slowly.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

#include "tests/support/catch.hpp"
#include "tests/support/worlds.hpp"

namespace gridrule::testing {
namespace {

using Numbers = std::vector<double>;

Numbers numbers_of(const ir::Datum& list) {
  Numbers numbers;
  numbers.reserve(list.items.size());
  for (const ir::Datum& item : list.items) numbers.push_back(item.number);
  return numbers;
}

struct Plane {
  int width = 0;
  int height = 0;
  bool wraps_across = false;
  bool wraps_down = false;

  [[nodiscard]] std::string keys() const {
    return fmt::format("size: [{}, {}], edges: [{}, {}]", width, height, wraps_across ? "wrap" : "wall",
                       wraps_down ? "wrap" : "wall");
  }
};

using Ways = std::vector<std::array<int, 2>>;

// For each cell, those that the ways lead to.
std::vector<std::vector<int>> graph_of(const Plane& plane, const Ways& ways) {
  std::vector<std::vector<int>> graph;
  for (int cell = 0; cell < plane.width * plane.height; ++cell) {
    graph.emplace_back();
    for (const std::array<int, 2>& way : ways) {
      int x = cell % plane.width + way[0];
      int y = cell / plane.width + way[1];
      if (plane.wraps_across) x = (x + 2 * plane.width) % plane.width;
      if (plane.wraps_down) y = (y + 2 * plane.height) % plane.height;
      if (x >= 0 && x < plane.width && y >= 0 && y < plane.height) graph.back().push_back(x + y * plane.width);
    }
  }
  return graph;
}

// To a D over dots, or -1.
Numbers steps_on(const std::string& map, const std::vector<std::vector<int>>& graph) {
  Numbers steps;
  for (const char glyph : map) steps.push_back(glyph == 'D' ? 0 : -1);
  for (double round = 0; std::ranges::count(steps, round) > 0; ++round) {
    for (std::size_t cell = 0; cell < map.size(); ++cell) {
      for (const int next : graph[cell]) {
        if (steps[cell] < 0 && steps[next] == round && map[next] != '#') steps[cell] = round + 1;
      }
    }
  }
  return steps;
}

// For each dot the first cell of its patch, and -1 for the rest.
Numbers patches_on(const std::string& map, const std::vector<std::vector<int>>& graph) {
  Numbers patches;
  for (std::size_t cell = 0; cell < map.size(); ++cell)
    patches.push_back(map[cell] == '.' ? static_cast<double>(cell) : -1);
  for (Numbers before; before != patches;) {
    before = patches;
    for (std::size_t cell = 0; cell < map.size(); ++cell) {
      for (const int next : graph[cell]) {
        if (map[cell] == '.' && map[next] == '.')
          patches[cell] = patches[next] = std::min(patches[cell], patches[next]);
      }
    }
  }
  return patches;
}

double short_way(double from, double to, int size, bool wraps) {
  return wraps ? std::remainder(to - from, size) : to - from;
}

}  // namespace

TEST_CASE("paths and clusters are those of a plain search") {
  const std::vector<std::pair<std::string, Ways>> neighbourhoods{
      {"von-neumann", {{0, -1}, {1, 0}, {0, 1}, {-1, 0}}},
      {"moore", {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}},
      {"hex", {{0, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 0}, {-1, -1}}},
      {"[e, s]", {{1, 0}, {0, 1}}},
      {"[n, w, (offset 2 1)]", {{0, -1}, {-1, 0}, {2, 1}}}};
  std::mt19937 random(1);
  for (int trial = 0; trial < 40; ++trial) {
    const Plane plane{trial % 7 == 6 ? 70 : 1 + static_cast<int>(random() % 13), 1 + static_cast<int>(random() % 9),
                      trial % 2 == 0, trial % 4 < 2};
    const auto& [name, ways] = neighbourhoods[trial % neighbourhoods.size()];
    std::string map;
    std::string rows;
    for (int y = 0; y < plane.height; ++y) {
      for (int x = 0; x < plane.width; ++x) map += random() % 25 == 0 ? 'D' : "..#"[random() % 3];
      rows += fmt::format("'{}', ", map.substr(map.size() - plane.width));
    }
    const std::string text = fmt::format(R"yaml(
world: {{{}, neighbourhood: {}, background: floor}}
species: {{floor: {{glyph: "."}}, wall: {{glyph: "#"}}, door: {{glyph: D}}}}
start: {{map: [{}]}}
measures:
  steps: (around (or (steps-to door floor) -1) anywhere)
  after-a-step: (around (or (with (way-to door floor) (if (= self wall) 99 (steps-to door floor))) -1) anywhere)
  patches: (around (or (cluster floor) -1) anywhere)
  own-sizes: (around (or (cluster-size floor) 0) anywhere)
  sizes: (cluster-sizes floor)
)yaml",
                                         plane.keys(), name, rows);
    INFO(text);
    Simulation simulation(compile_text(text), with_seed(1, trial % 8 == 0 ? engines().back() : engines().front()));
    const auto graph = graph_of(plane, ways);
    Numbers steps = steps_on(map, graph);
    CHECK(numbers_of(simulation.measure(0)) == steps);
    for (double& left : steps) left -= left > 0 ? 1 : 0;
    CHECK(numbers_of(simulation.measure(1)) == steps);

    const Numbers patches = patches_on(map, graph);
    const Numbers labels = numbers_of(simulation.measure(2));
    Numbers firsts;
    Numbers own_sizes;
    Numbers sizes;
    for (std::size_t cell = 0; cell < map.size(); ++cell) {
      firsts.push_back(
          labels.at(cell) < 0 ? -1 : static_cast<double>(std::ranges::find(labels, labels[cell]) - labels.begin()));
      own_sizes.push_back(patches[cell] < 0 ? 0 : static_cast<double>(std::ranges::count(patches, patches[cell])));
      if (patches[cell] == static_cast<double>(cell)) sizes.push_back(own_sizes.back());
    }
    std::ranges::sort(sizes, std::greater());
    CHECK(firsts == patches);
    CHECK(numbers_of(simulation.measure(3)) == own_sizes);
    CHECK(numbers_of(simulation.measure(4)) == sizes);
  }
}

TEST_CASE("within and cone find those whom a look at everyone finds") {
  struct Case {
    Plane plane;
    std::string radius;
    std::string stride = "(polar (random 0 3) (random 0 7))";
    std::string layer = "positions: exact";
  };
  const std::vector<Case> cases{
      {{30, 20, true, true}, "3.5"},
      {{30, 20, false, false}, "3.5"},
      {{9, 7, true, true}, "4.2"},
      {{9, 7, true, false}, "50"},
      {{1, 2, true, true}, "0.4"},
      {{200, 3, true, true}, "(random 0 (* 2 (mod (id) 9) (mod (id) 9)))"},
      {{12, 12, false, true}, "(* 0.3 (mod (id) 20))"},
      {{10, 10, true, true}, "(mod (id) 2)", "(point 9.5 0)"},
      {{14, 9, true, true}, "(* 0.7 (mod (id) 13))", "(offset (random -2 2) 1)", "capacity: 1"},
      {{6, 5, true, false}, "(* 0.7 (mod (id) 9))", "(offset 1 (random -2 2))", "capacity: many"}};
  for (std::size_t trial = 0; trial < 2 * cases.size(); ++trial) {
    const Case& given = cases[trial / 2];
    // Everyone looks in a phase of their own, after all have moved, died or been born.
    const std::string text =
        fmt::format(R"yaml(
world: {{{}, update: {}, {}}}
schedule: [go, see]
define:
  (ids spots): (sort (collect [one spots] (with one (id))))
species:
  bird:
    fields:
      radius: {}
      heading: (polar 2 (random 0 7))
      width: (random 0 7)
      near: {{start: [], holds: numbers}}
      ahead: {{start: [], holds: numbers}}
    phases:
      go:
        - {{when: (chance 0.1), do: (die)}}
        - {{when: (chance 0.1), do: (spawn bird e)}}
        - (move {})
      see:
        - set:
            near: (ids (find-all bird (within radius)))
            ahead: (ids (find-all bird (cone radius heading width)))
start: {{scatter: {{bird: 60}}}}
measures:
  birds: (around [(id) (x) (y) radius (angle heading) width] (find-all bird anywhere))
  near: (around near anywhere)
  ahead: (around ahead anywhere)
)yaml",
                    given.plane.keys(), trial % 2 == 0 ? "random" : "sync", given.layer, given.radius, given.stride);
    INFO(text);
    Simulation simulation(compile_text(text), with_seed(2, trial % 3 == 0 ? engines().back() : engines().front()));
    simulation.advance(3);
    std::vector<Numbers> birds;
    for (const ir::Datum& bird : simulation.measure(0).items) birds.push_back(numbers_of(bird));
    const ir::Datum found_near = simulation.measure(1);
    const ir::Datum found_ahead = simulation.measure(2);
    REQUIRE(birds.size() > 30);
    for (std::size_t i = 0; i < birds.size(); ++i) {
      const Numbers& viewer = birds[i];
      Numbers near;
      Numbers ahead;
      // One who is just half a torus away lies both ways.
      bool is_clear = true;
      for (const Numbers& other : birds) {
        const double dx = short_way(viewer[1], other[1], given.plane.width, given.plane.wraps_across);
        const double dy = short_way(viewer[2], other[2], given.plane.height, given.plane.wraps_down);
        if (other[0] == viewer[0] || std::hypot(dx, dy) > viewer[3]) continue;
        near.push_back(other[0]);
        is_clear = is_clear && std::abs(2 * dx) != given.plane.width && std::abs(2 * dy) != given.plane.height;
        const double off_course = std::abs(std::remainder(std::atan2(dy, dx) - viewer[4], 2 * M_PI));
        if ((dx == 0 && dy == 0) || off_course <= viewer[5] / 2) ahead.push_back(other[0]);
      }
      std::ranges::sort(near);
      std::ranges::sort(ahead);
      INFO("id " << viewer[0]);
      REQUIRE(numbers_of(found_near.items.at(i)) == near);
      if (is_clear) REQUIRE(numbers_of(found_ahead.items.at(i)) == ahead);
    }
  }
}

TEST_CASE("within keeps up with those who move, die and are born during the pass") {
  for (const EngineChoice engine : engines()) {
    Simulation simulation(compile_text(R"yaml(
world: {size: [24, 16], edges: [wrap, wall], update: random, positions: exact}
globals: {looks: 0, mistakes: 0}
define:
  (compare r): |
    (do (set looks (+ looks (count bird (within r))))
        (when (!= (count bird (within r)) (length (filter [one (find-all (other bird) anywhere)] (<= (distance one) r))))
          (set mistakes (+ mistakes 1))))
species:
  bird:
    rules:
      - do:
          - (compare 3)
          - (move (polar (random 0 9) (random 0 7)))
          - (when (chance 0.2) (with (spawn bird here) (move (vector -2.5 1))))
          - (for [one (find-all bird (within 2))] (with one (if (chance 0.1) (die) (move (vector 4 0)))))
          - (compare (random 0 14))
start: {scatter: {bird: 70}}
measures: {looked: looks, mistaken: mistakes}
)yaml"),
                          with_seed(1, engine));
    simulation.advance(5);
    CHECK(simulation.measure(0).number > 1000);
    CHECK(simulation.measure(1).number == 0);
  }
}

TEST_CASE("a long list of occupants is a plain list from which the dead drop out") {
  // Each step does one thing, and notes it for the model: what, to whom, at which index, and what the list then showed.
  const std::string layer = GENERATE("capacity: 1", "capacity: many");
  const ProgramPtr program = compile_text(fmt::format(R"yaml(
world: {{size: [20, 20], update: random, {}}}
globals:
  club: {{start: [], holds: occupants}}
  diary: {{start: [], holds: numbers}}
species: {{member: {{}}}}
start: {{scatter: {{member: 150}}}}
setup: [(set club (find-all member anywhere))]
each-step:
  - |
    (repeat 40
      (let [deed (pick (if (< (mod (step) 20) 12) [0 0 0 0 1 2 3] [0 1 1 1 2 3]))
            one (or (when (chance 0.6) (pick club)) (find member anywhere))
            index (random-int 0 (max 0 (- (length club) 1)))]
        (for [note [deed (with one (id)) index]] (add-to diary note))
        (cond (= deed 0) (add-to club one)
              (= deed 1) (do (with one (die)) (while (not (spawn member (cell (random-int 0 19) (random-int 0 19)))) 0))
              (= deed 2) (remove-from club one)
              (> (length club) 0) (set-at club index one))
        (add-to diary (length club))
        (add-to diary (or (with (at club index) (id)) 0))))
measures: {{members: (around (id) club), notes: diary}}
)yaml",
                                                      layer));
  for (const EngineChoice engine : engines()) {
    Simulation simulation(program, with_seed(1, engine));
    Numbers club = numbers_of(simulation.measure(0));
    simulation.advance(45);
    const Numbers diary = numbers_of(simulation.measure(1));
    REQUIRE(diary.size() == std::size_t{45} * 40 * 5);
    Numbers expected;
    for (std::size_t at = 0; at < diary.size(); at += 5) {
      const double deed = diary[at];
      const double id = diary[at + 1];
      const auto index = static_cast<std::size_t>(diary[at + 2]);
      if (deed == 0) club.push_back(id);
      if (deed == 1) std::erase(club, id);
      if (const auto first = std::ranges::find(club, id); deed == 2 && first != club.end()) club.erase(first);
      if (deed == 3 && !club.empty()) club.at(index) = id;
      expected.insert(expected.end(), {deed, id, diary[at + 2], static_cast<double>(club.size()),
                                       index < club.size() ? club[index] : 0});
    }
    CHECK(diary == expected);
    CHECK(numbers_of(simulation.measure(0)) == club);
  }
}

}  // namespace gridrule::testing
