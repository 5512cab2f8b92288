// Cancelling a run from another thread, as an embedder would.
#include <chrono>
#include <gridrule/gridrule.hpp>
#include <thread>

#include "tests/support/catch.hpp"

namespace gridrule::testing {
namespace {

TEST_CASE("a cancelled run stops between steps, and can go on") {
  const std::string engine = GENERATE("auto", "reference", "hashlife");
  // Seeds never settles, so Hashlife is cancelled within a jump.
  const Model model = Model::parse(R"yaml(
world: {size: [67, 61], edges: wrap, background: dead}
species: {dead: {rules: [{when: (= (count live) 2), do: (become live)}]}, live: {rules: [(die)]}}
start: {fill: {live: 0.3}})yaml");
  const Model endless = Model::parse(R"yaml(
world: {size: [64, 64], edges: wrap, background: a}
species: {a: {fields: {v: (random)}, rules: ["(set v (sin (+ v (with n v) (step))))"]}})yaml");
  std::atomic<bool> cancel = false;
  Run run(engine == "hashlife" ? model : endless, {.seed = 1, .engine = engine, .cancel = &cancel});
  std::thread canceller([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(30));
    cancel = true;
  });
  CHECK_THROWS_WITH(run.advance(std::int64_t{1} << 40), Catch::Contains("interrupted"));
  canceller.join();

  cancel = false;
  run.advance(3);
  Run straight(run.model(), {.seed = 1, .engine = engine});
  straight.advance(run.step());
  CHECK(run.hash() == straight.hash());
}

}  // namespace
}  // namespace gridrule::testing
