// Random worlds through sweeps, changing params and every stored format, where faults lie between the features.
#include <fmt/format.h>

#include <array>
#include <cstdio>

#include "runtime/api/include/gridrule/gridrule.hpp"
#include "tests/engines/random_world.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"

namespace gridrule::testing {
namespace {

// What the program prints on both streams, run in that folder.
std::string printed_by(const Scratch& folder, const std::string& words) {
  const std::string command = fmt::format("cd '{}' && '{}' {} 2>&1", folder.path().string(), GRIDRULE_PROGRAM, words);
  FILE* pipe = popen(command.c_str(), "r");
  REQUIRE(pipe != nullptr);
  std::string text;
  for (int letter = 0; (letter = std::fgetc(pipe)) != EOF;) text += static_cast<char>(letter);
  pclose(pipe);
  return text;
}

// From the summary's first word to its hash. Without one, all that was printed.
std::string outcome_of(const Scratch& folder, const std::string& words) {
  const std::string text = printed_by(folder, "run --print summary --engine reference " + words);
  const std::size_t begin = text.find("{\"step\"");
  return begin == std::string::npos ? text : text.substr(begin, text.find(", \"engine\"") - begin);
}

std::string world_for(int seed) {
  WorldMaker maker(seed);
  if (seed % 3 != 2) return maker.world_of_params();
  return with_numbers(seed % 2 == 0 ? maker.any_world() : maker.critter_world(), false);
}

std::string hash_after_a_step(Run& run) {
  try {
    run.advance();
    return run.hash();
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

}  // namespace

TEST_CASE("a sweep of a random world has the rows of the reference engine", "[native]") {
  Scratch folder;
  for (int seed = 0; seed < trials(12); ++seed) {
    const std::string text = world_for(seed);
    INFO(seed << "\n" << text);
    folder.save("world.yaml", text);
    const std::string sweep = fmt::format(
        "sweep world.yaml --size {} --seed 1 --steps 3 --vary p=0,0.1,0.2,1 --vary {} --threads {} --engine ",
        seed % 3 == 2 ? "6x5" : "33x18", seed % 2 == 0 ? "q=0.2,0.5" : "'weights=[0 1],[0.5 0.5]'", 1 + seed % 2);
    const std::string expected = printed_by(folder, sweep + "reference");
    CHECK(expected.find("\n8,") != std::string::npos);
    CHECK(printed_by(folder, sweep + "native") == expected);
  }
}

TEST_CASE("params that change during a random world's run never bring the wrong code", "[native]") {
  for (int seed = 0; seed < trials(15); ++seed) {
    const std::string text = world_for(100 + seed);
    INFO(seed << "\n" << text);
    const Model model =
        (100 + seed) % 3 == 2 ? Model::parse(text).with_size(6, 5) : Model::parse(text).with_size(33, 18);
    Run compiled(model, {.seed = 1, .engine = "native"});
    Run plain(model, {.seed = 1, .engine = "reference"});
    WorldMaker settings(seed);
    for (int change = 0; change < 8; ++change) {
      const auto [name, value] = settings.param_setting();
      INFO(name << " = " << value);
      compiled.set_param(name, value);
      plain.set_param(name, value);
      const std::string expected = hash_after_a_step(plain);
      REQUIRE(hash_after_a_step(compiled) == expected);
      if (expected.find("error") != std::string::npos) break;
    }
  }
}

TEST_CASE("a random world comes back from every stored format with its history") {
  Scratch folder;
  int finished = 0;
  for (int seed = 0; seed < trials(15); ++seed) {
    const std::string text = world_for(200 + seed);
    INFO(seed << "\n" << text);
    folder.save("world.yaml", text);
    const std::string world = "world.yaml --size 7x6 --seed 3 --set p=0.6 --set 'weights=[1 0.25]'";
    const std::string expected = outcome_of(folder, world + " --steps 4");
    if (!expected.starts_with("{\"step\": 4")) continue;  // Its rules fail.
    ++finished;

    const auto code_of = [&](const std::string& words) {
      const std::string printed = printed_by(folder, "export --code " + words);
      const std::size_t begin = std::min(printed.find("gr1-"), printed.size());
      return folder.save("world.code", printed.substr(begin, printed.find('\n', begin) - begin)).string();
    };
    for (const char* flags : {"--out a.yaml", "--out a.json", "--ruler --out b.json"})
      printed_by(folder, fmt::format("export {} {}", world, flags));
    printed_by(folder, "export a.json --out again.yaml");
    for (const std::string& file :
         std::array<std::string, 5>{"a.yaml", "a.json", "b.json", "again.yaml", code_of(world)})
      CHECK(outcome_of(folder, file + " --steps 4") == expected);

    printed_by(folder, fmt::format("run {} --steps 2 --out saved.yaml --out saved.json", world));
    for (const std::string& file : std::array<std::string, 3>{"saved.yaml", "saved.json", code_of("saved.json")})
      CHECK(outcome_of(folder, file + " --steps 2") == expected);
  }
  CHECK(finished > trials(15) / 2);
}

}  // namespace gridrule::testing
