// One history for random worlds of critters, however they are run, watched and saved.
#include <array>

#include "runtime/api/include/gridrule/gridrule.hpp"
#include "runtime/formats/snapshot.hpp"
#include "tests/engines/histories.hpp"
#include "tests/engines/random_world.hpp"
#include "tests/support/catch.hpp"

namespace gridrule::testing {
namespace {

std::string critters(int seed) { return with_numbers(WorldMaker(seed).critter_world(), seed % 4 == 0); }

// A search of the whole layer in each turn would take the square of a large area.
bool searches_everywhere(const std::string& text) { return text.find(") anywhere)") != std::string::npos; }

// The hash, or the message without its place, which an export moves.
std::string outcome(const std::function<std::string()>& run) {
  try {
    return run();
  } catch (const std::runtime_error& error) {
    const std::vector<Error> errors = errors_of(error);
    return errors.empty() ? error.what() : errors[0].message;
  }
}

std::string after(Run& run, int steps) {
  return outcome([&] {
    run.advance(steps);
    return run.hash();
  });
}

const RunOptions interpreted{.seed = 5, .engine = "reference"};

}  // namespace

TEST_CASE("random critters give one history under every engine, on any number of threads", "[native]") {
  const std::array sizes{"1x1", "2x9", "9x8", "5x5", "67x5", "20x31"};
  int finished = 0;
  for (int seed = first_seed(); seed < first_seed() + trials(18); ++seed) {
    const std::string text = critters(seed);
    INFO(seed << "\n" << text);
    const ProgramPtr program = sized(text, sizes.at(seed % (searches_everywhere(text) ? 4 : sizes.size())));
    const std::string expected = history(program, reference, 4);
    finished += expected.find("error") == std::string::npos ? 1 : 0;
    CHECK(history(program, native_variant(seed / 2), 4) == expected);
  }
  CHECK(finished > trials(18) * 3 / 4);
}

TEST_CASE("random critters keep their history through ids, checkpoints, params, snapshots and exports") {
  for (int seed = first_seed(); seed < first_seed() + trials(10); ++seed) {
    const std::string text = critters(seed);
    INFO(seed << "\n" << text);
    const Model model = Model::parse(text).with_size(6, 5);
    Run straight(model, interpreted);
    const std::string expected = after(straight, 4);
    if (straight.step() < 4) continue;  // Its rules fail.

    Run run(model, interpreted);
    run.advance(1);
    if (seed % 2 == 0) run.track_ids();
    run.advance(1);
    const Run::Checkpoint checkpoint = run.checkpoint();
    Run branch(model, run);
    CHECK(after(branch, 2) == expected);
    for (const formats::Notation notation : {formats::Notation::yaml, formats::Notation::json}) {
      Run resumed(Model::parse(formats::snapshot_text(model.document(), run.observer(), notation)), interpreted);
      CHECK(resumed.hash() == run.hash());
      CHECK(after(resumed, 2) == expected);
      Run exported(Model::parse(formats::export_text(model.document(), {notation})), interpreted);
      CHECK(after(exported, 4) == expected);
    }
    CHECK(after(run, 2) == expected);
    run.restore(checkpoint);
    run.set_param("p", 0.1);
    run.set_param("p", 0.75);
    CHECK(after(run, 2) == expected);
  }
}

TEST_CASE("random critters come back from a packed snapshot") {
  int packed = 0;
  for (int seed = first_seed(); packed < trials(2); ++seed) {
    const std::string text = critters(seed);
    if (searches_everywhere(text)) continue;
    INFO(seed << "\n" << text);
    Run run(Model::parse(text).with_size(50, 40), interpreted);
    if (seed % 2 == 0) run.track_ids();
    after(run, 1);
    const std::string snapshot = run.step() == 1 ? run.snapshot() : "";
    if (snapshot.find("packed:") == std::string::npos) continue;
    ++packed;
    Run resumed(Model::parse(snapshot), interpreted);
    CHECK(resumed.hash() == run.hash());
    CHECK(after(resumed, 1) == after(run, 1));
  }
}

}  // namespace gridrule::testing
