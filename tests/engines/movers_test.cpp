// Crowded sync passes, cut into many bands: nobody is lost, and every claim ends as its maker was told.
#include <fmt/format.h>

#include "tests/engines/histories.hpp"
#include "tests/support/catch.hpp"

namespace gridrule::testing {

TEST_CASE("the books balance in a crush of moves and births, on any number of threads", "[native]") {
  // A birth costs its parent 1, and gives the child 1. Whoever is told that it has moved notes where to.
  const std::string deed =
      GENERATE(as<std::string>(), "(go (pick (neighbours)))", "(first [way (shuffle (neighbours))] (go way))",
               "(go (cell (random-int 0 (- (width) 1)) (random-int 0 (- (height) 1))))",
               "(or (bear (find empty)) (go (find empty)) (bear (find empty (moore 2))))",
               "(when (go (find empty)) (bear (find empty)))",
               "(if (bear (find empty)) (go (find empty)) (repeat 2 (bear (find empty))))");
  const bool has_ids = GENERATE(false, true);
  const std::string text = fmt::format(R"yaml(
world: {{size: [70, 23], edges: [wrap, wall]}}
define:
  (go spot): (when (move spot) (set column (with spot (x))) (set row (with spot (y))) true)
  (bear spot): (when (spawn bug spot energy 1 is-founder false) (set energy (- energy 1)) true)
species:
  bug:
    fields: {{energy: 0, column: (x), row: (y), is-founder: true, mark: {}}}
    rules: ["{}"]
start: {{scatter: {{bug: 500}}}}
measures:
  owed: (sum (around energy anywhere))
  astray: (count (where (or (!= column (x)) (!= row (y)))) anywhere)
  namesakes: (- (count bug anywhere) (length (distinct (around mark anywhere))))
  founders: (count (where is-founder) anywhere)
)yaml",
                                       has_ids ? "(id)" : "(random)", deed);
  INFO(text);
  const ProgramPtr program = compile_text(text);
  Simulation banded(program, {.seed = 1, .engine = native_variant(has_ids ? 1 : 2)});
  Simulation plain(program, {.seed = 1, .engine = reference});
  const std::string start = plain.hash();
  banded.advance(3);
  plain.advance(3);
  CHECK(plain.hash() != start);
  CHECK(banded.hash() == plain.hash());
  for (std::size_t i = 0; i < 3; ++i) CHECK(plain.measure(i).number == 0);
  CHECK(plain.measure(3).number == 500);
}

TEST_CASE("bands of a sync pass share searches, regions and lists", "[native]") {
  const ProgramPtr program = compile_text(R"yaml(
world: {size: [40, 30], edges: wrap}
layers:
  ground: {background: floor}
  people: {background: gap}
  air: {positions: exact, background: sky}
species:
  floor: {layer: ground, rules: [{when: (chance 0.01), do: (become wall)}]}
  wall: {layer: ground, rules: [{when: (> (cluster-size wall) 5), do: (become floor)}]}
  door: {layer: ground}
  gap: {layer: people}
  walker:
    layer: people
    fields: {met: {start: [], holds: occupants}}
    rules:
      - do: [(add-to met (nearest bird (within 2))), (remove-from met (pick met)), (move (way-to door floor))]
  sky: {layer: air}
  bird:
    layer: air
    fields: {flock: {start: [], holds: occupants}}
    rules:
      - {when: (chance 0.1), do: (die)}
      - do:
          - (set flock (join (sample 70 flock) (find-all bird (within (random 1 6)))))
          - (when (chance 0.1) (add-to flock (spawn bird here)))
          - (when (chance 0.1) (spawn walker here))
          - (move (+ (or (to (pick flock)) (vector 1 0)) (or (way-to door floor) n)))
start: [{fill: {wall: 0.2, door: 0.01}}, {scatter: {walker: 200, bird: 300}}]
)yaml");
  const std::string expected = history(program, reference, 6);
  REQUIRE(expected.find("error") == std::string::npos);
  CHECK(history(program, native_variant(2), 6) == expected);
}

}  // namespace gridrule::testing
