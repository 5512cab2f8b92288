// Libraries and maps that a world names.
#include "dsl/source/bytes.hpp"
#include "dsl/source/limits.hpp"
#include "tests/document/support.hpp"

namespace gridrule::testing {

namespace fs = std::filesystem;

TEST_CASE("a file's own entry takes the place of a library's") {
  const TemporaryFolder folder;
  folder.write("lib.yaml", R"(
name: library
params: {p: 1, q: 2}
define: {(f): 1, (g): 2}
species: {a: {}, b: {}}
globals: {hidden: 1}
world: {seed: 1}
start: {file: absent.txt}
tests: [{expect: {that: true}}]
)");
  folder.write("world.yaml",
               "use: lib.yaml\nparams: {r: 3, p: 4}\ndefine: {(f x): 5}\nspecies: {c: {}, a: {glyph: A}}");
  const document::Document world = read_path(folder / "world.yaml");
  CHECK(names_of(world.params) == Texts{"p", "q", "r"});
  CHECK(world.params[0].value.number == 4);
  CHECK(names_of(world.functions) == Texts{"f", "g"});
  CHECK(world.functions[0].arguments.size() == 1);
  CHECK(names_of(world.species) == Texts{"a", "b", "c"});
  CHECK(world.species[0].glyph == "A");
  CHECK(world.species[0].name.span.source == world.source);
  CHECK(world.species[1].name.span.source->name == (folder / "lib.yaml").string());
  CHECK(
      (world.name.empty() && world.globals.empty() && world.start.empty() && world.tests.empty() && !world.world.seed));
}

TEST_CASE("a file past the limit is refused before it is read") {
  const TemporaryFolder folder;
  for (const std::string name : {"big.yaml", "big.txt", "big.rle"}) {
    folder.write(name, "");
    fs::resize_file(folder / name, max_file_bytes + 1);
    folder.write("world.yaml", name == "big.yaml" ? "use: big.yaml" : "start: {file: " + name + "}");
    CHECK(mentions(refusal([&] { read_path(folder / "world.yaml"); }), name + "' is too large: the limit is 1024 MB"));
  }
  CHECK(mentions(refusal([] { read_bytes("/dev/zero"); }), "the limit is 256 MB"));

  folder.write("saved.yaml", "gridrule: 1\nsnapshot:\n");
  fs::resize_file(folder / "saved.yaml", 3 * max_file_bytes);
  CHECK(mentions(refusal([&] { read_bytes(folder / "saved.yaml", 2 * max_file_bytes); }), "the limit is 2048 MB"));
}

TEST_CASE("a key without its colon is marked on its own line") {
  const auto [text, start] = GENERATE(table<std::string, std::string>({
      {"species\n  a: {}\n", "1:1"},
      {"name: x\nworld  # why\n\n  size: [3, 3]\n", "2:1"},
      {"species:\n  a:\n    glyph o\n    colour: red\n", "3:5"},
      {"species: {a: {}}\nworld {size: [3, 3]}\n", "2:1"},
      {"define:\n  (f x) (+ x 1)\n  (g): 1\n", "2:3"},
      {"species:\n  a:\n    rules:\n      - when (> 1 0)\n        do: (die)\n", "4:9"},
      {"description: |\n  Some words\nspecies\n  a: {}\n", "3:1"},
      {"species: {a: {}}\nstart", "2:1"},
      {"species: {a: {}}\nstart\n\n# the end\n", "2:1"},
      {"species:\n  a:\n    glyph: o\n    rules\n", "4:5"},
  }));
  CAPTURE(text);
  CHECK_THAT(refusal_of(text), Catch::Matchers::StartsWith("world.yaml:" + start + ": error: a ':' is missing after"));
}

TEST_CASE("a library that two others use is read once, from their folder") {
  const TemporaryFolder folder;
  folder.write("base.json", R"({"params": {"p": 1}})");
  folder.write("parts/left.yaml", "use: ../base.json\nparams: {p: 2}");
  folder.write("parts/right.yaml", "use: [../base.json, elife]");
  folder.write("world.yaml", "use: [parts/left.yaml, parts/right.yaml]");
  const document::Document world = read_path(folder / "world.yaml");
  CHECK(world.params.at(0).value.number == 2);
  CHECK(world.species.at(0).name.text == "wall");
}

TEST_CASE("a named file must lie in or under the world's folder") {
  const TemporaryFolder folder;
  folder.write("home/maps/in.TXT", "ab\n");
  folder.write("home-too/out.txt", "cd\n");
  fs::create_symlink(folder / "home/maps/in.TXT", folder / "home/near.txt");
  fs::create_symlink(folder / "home-too/out.txt", folder / "home/far.txt");
  fs::create_directory_symlink(folder / "home-too", folder / "home/door");
  fs::create_directory_symlink(folder / "home", folder / "alias");
  const auto map = [&](const std::string& name) {
    folder.write("home/world.yaml", "start: {file: \"" + name + "\"}");
    return rows_of(read_path(folder / "alias/world.yaml").start.at(0).map);
  };
  CHECK(map("maps/in.TXT") == Texts{"ab"});
  CHECK(map("near.txt") == Texts{"ab"});
  for (const std::string& name : Texts{"../home-too/out.txt", "../home-too/absent.txt", "far.txt", "door/out.txt",
                                       "door/absent.txt", folder / "home/near.txt"}) {
    INFO(name);
    CHECK(mentions(refusal([&] { map(name); }), "does not lie in or under"));
  }
  CHECK(mentions(refusal([&] { map("near.txt\\0.txt"); }), "is not a file's name"));
}

TEST_CASE("a world without a folder may name bundled libraries only") {
  CHECK(refusal_of("use: [elife, elife]").empty());
  CHECK(mentions(refusal_of("use: rules/elife.yaml"), "has no folder"));
  CHECK(mentions(refusal_of("start: {file: map.txt}"), "has no folder"));
}

TEST_CASE("libraries nest up to the limit") {
  const TemporaryFolder folder;
  for (int i = 0; i <= max_nesting; ++i) {
    folder.write(std::to_string(i) + ".yaml", "use: " + std::to_string(i + 1) + ".yaml");
  }
  folder.write(std::to_string(max_nesting + 1) + ".yaml", "species: {a: {}}");
  CHECK(read_path(folder / "1.yaml").species.size() == 1);
  CHECK(mentions(refusal([&] { read_path(folder / "0.yaml"); }), "nested too deeply"));
}

}  // namespace gridrule::testing
