// What `gridrule run` writes, also when things go wrong.
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <tuple>

#include "tests/output/support.hpp"
#include "tests/support/catch.hpp"

namespace gridrule::testing {
namespace {

namespace fs = std::filesystem;
using Lines = std::vector<std::string>;
using picture::dark;

constexpr ir::Colour red = 0xff0000;

// One walker goes east round a ring of five cells, and counts its steps.
const std::string walker = R"(name: "Walk <&>"
params: {last: 1e15, fails: 1e15}
globals: {turns: 0}
world: {size: [5, 1], edges: wrap, update: random, seed: 1}
species:
  walker:
    colour: red
    display: (if (= mood "=sum") "🦊" "?")
    fields: {x: 0, mood: (value "=sum")}
    rules:
      - do: [(set turns (+ turns 1)), (move e), (set x (if (= (step) fails) (/ 1 0) (+ x 1)))]
start: {map: w, at: [0, 0]}
stop: (= (step) last)
measures: {walked: turns}
)";

struct WalkerFolder : Folder {
  WalkerFolder() { write("w.yaml", walker); }
};

bool has(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

TEST_CASE_METHOD(WalkerFolder, "each ending writes its kind of file") {
  const Outcome outcome =
      run("w.yaml --steps 3 --scale 8 --fps 30 --out a.txt --out a.PNG --out a.svg --out a.gif --out a.csv "
          "--chart c.svg --occupants o.csv");
  CHECK(outcome.errors.empty());
  REQUIRE(outcome.status == 0);
  CHECK(names() == "a.PNG a.csv a.gif a.svg a.txt c.svg o.csv w.yaml");
  CHECK(outcome.output == "   w \n");
  CHECK(read("a.txt") == outcome.output);
  CHECK(lines("a.csv") == Lines{"step,walker,walked", "0,1,0", "1,1,1", "2,1,2", "3,1,3"});
  CHECK(lines("o.csv") == Lines{"step,species,x,y,id,field x,mood", "3,walker,3,0,1,3,'=sum"});

  const picture::Image last = read_png(*this / "a.PNG");
  CHECK(std::tuple(last.width, last.height) == std::tuple(40, 8));
  CHECK(std::array{last.at(23, 0), last.at(24, 0), last.at(31, 7), last.at(32, 7)} == std::array{dark, red, red, dark});
  const Animation animation = read_gif(*this / "a.gif");
  REQUIRE(animation.frames.size() == 4);
  CHECK(animation.hundredths == 13);
  CHECK(animation.frames[0].at(0, 0) == red);
  CHECK(animation.frames[3].pixels == last.pixels);

  for (const char* part : {R"(width="40" height="8")", "<title>Walk &lt;&amp;&gt;</title>", R"(<text x="28")", ">🦊<"})
    CHECK(has(read("a.svg"), part));
  for (const char* part : {">walker<", ">walked<", ">step<", ">3<", R"(stroke="#ff0000")"})
    CHECK(has(read("c.svg"), part));
}

TEST_CASE_METHOD(Folder, "a field that an output reads is not called unread") {
  write("w.yaml", "species: {a: {fields: {tag: 1}}}");
  const auto warns = [&](const std::string& flags) {
    return run("w.yaml --steps 0 --seed 1 " + flags).errors.find("nothing reads the field") != std::string::npos;
  };
  CHECK(warns("--out t.csv"));
  CHECK_FALSE(warns("--occupants o.csv"));
  CHECK_FALSE(warns("--out s.json"));
}

TEST_CASE_METHOD(Folder, "a PNG keeps thousands of colours, and averages on request") {
  write("w.yaml",
        "world: {size: [60, 50], background: a}\nspecies:\n  a:\n    colour: (rgb (x) (y) (* 200 (mod (x) 2)))");
  REQUIRE(run("w.yaml --steps 0 --scale 1 --out a.png").status == 0);
  CHECK(read_png(*this / "a.png").at(59, 49) == 0x3b31c8);
  REQUIRE(run("w.yaml --steps 0 --scale 0.5 --out a.png").status == 0);
  const picture::Image half = read_png(*this / "a.png");
  CHECK(std::tuple(half.width, half.height) == std::tuple(30, 25));
  CHECK((half.at(7, 7) & 255) == 141);  // Half the light of 200.
}

TEST_CASE_METHOD(WalkerFolder, "spacetime has a row for each record") {
  REQUIRE(run("w.yaml --steps 5 --every 2 --spacetime --scale 1 --out a.png --out a.txt").status == 0);
  CHECK(lines("a.txt") == Lines{"w    ", "  w  ", "    w", "w    "});
  const picture::Image history = read_png(*this / "a.png");
  CHECK(history.height == 4);
  CHECK(std::array{history.at(2, 1), history.at(4, 2), history.at(4, 3)} == std::array{red, red, dark});
}

TEST_CASE_METHOD(Folder, "recording leaves the history alone") {
  const auto hash = [this](const std::string& flags) {
    const std::string summary = run("wolf-sheep --size 30x20 --seed 3 --steps 25 --print summary " + flags).output;
    return summary.substr(summary.rfind("\"hash\""), 26);
  };
  CHECK(hash("") == hash("--scale 1 --out a.gif --out a.csv --chart c.svg"));
  CHECK(hash("") == hash("--every 7 --occupants o.csv"));
}

TEST_CASE_METHOD(WalkerFolder, "the files end with the last whole step") {
  const std::string flags = " --steps 50 --every 3 --out a.csv --out a.txt";
  SECTION("on a stop") { CHECK(run("w.yaml --set last=7" + flags).status == 0); }
  SECTION("on a failure halfway through the next") {
    const Outcome outcome = run("w.yaml --set fails=7" + flags);
    CHECK(outcome.status == 1);
    CHECK(has(outcome.errors, "step 8"));
  }
  CHECK(lines("a.csv") == Lines{"step,walker,walked", "0,1,0", "3,1,3", "6,1,6", "7,1,7"});
  CHECK(read("a.txt") == "  w  \n");
}

TEST_CASE_METHOD(Folder, "a measure that fails ends the run, and loses no file") {
  write("w.yaml", R"(
world: {size: [2, 2]}
species: {a: {}}
measures:
  long: (length (sort (collect [i (range (if (< (step) 2) 3 1e7))] (random))))
)");
  const Outcome outcome = run("w.yaml --max-memory 1M --out a.csv --chart c.svg --out a.txt");
  CHECK(outcome.status == 1);
  CHECK(has(outcome.errors, "step 2, in a measure"));
  CHECK(outcome.errors.find("error") == outcome.errors.rfind("error"));
  CHECK(names() == "a.csv a.txt c.svg w.yaml");
  CHECK(lines("a.csv") == Lines{"step,a,long", "0,0,3", "1,0,3"});
}

TEST_CASE_METHOD(Folder, "a run that outgrows its memory still writes its files") {
  write("w.yaml", R"(
world: {size: [2, 2], update: random, capacity: many}
species: {a: {rules: [(spawn a here)]}}
start: {map: a})");
  const Outcome outcome = run("w.yaml --max-memory 1M --every 1000 --print none --out a.csv --out a.png");
  CHECK(outcome.status == 1);
  CHECK(has(outcome.errors, "outgrew"));
  const std::string last = lines("a.csv").back();
  CHECK(std::stoll(last.substr(last.find(',') + 1)) == 1LL << std::stoi(last));
  CHECK(std::stoi(last) > 10);
  CHECK_NOTHROW(read_png(*this / "a.png"));
}

TEST_CASE_METHOD(WalkerFolder, "bad outputs are refused before anything is written") {
  write("map.txt", "w");
  write("user.yaml", "use: w.yaml\nglobals: {turns: 0}");
  write("m.yaml", "species: {w: {}}\nstart: {file: map.txt}");
  fs::create_symlink("w.yaml", *this / "link.txt");
  fs::create_directory(*this / "folder.png");
  const std::string before = names();
  const auto [words, said] = GENERATE(table<std::string, std::string>({
      {"w.yaml --out a.bmp", "one of .txt .png"},
      {"w.yaml --chart a.png", "writes a .svg"},
      {"w.yaml --out no/a.png", "make its folder"},
      {"w.yaml --out folder.png", "name a file"},
      {"w.yaml --out a.svg --chart folder.png/../a.svg", "two outputs"},
      {"w.yaml --out w.yaml", "the world is read from"},
      {"user.yaml --out w.yaml", "the world is read from"},
      {"w.yaml --checkpoint 5", "needs a snapshot"},
      {"w.yaml --out link.txt", "the world is read from"},
      {"m.yaml --out ./map.txt", "the world is read from"},
      {"w.yaml --start map.txt --out map.txt", "the world is read from"},
      {"w.yaml --out a.png --scale 2.5", "a scale is"},
      {"w.yaml --out a.png --scale 0", "a scale is"},
      {"w.yaml --out a.gif --fps 51", "from 1 to 50"},
      {"w.yaml --out a.gif --size 300x1 --scale 256", "smaller --scale"},
      {"w.yaml --out a.png --spacetime --scale 1", "smaller --scale"},
      {"w.yaml --out a.png --spacetime --size 5x2", "one row"},
      {"w.yaml --spacetime", "needs a file"},
  }));
  const Outcome outcome = run("--steps 1e14 --out first.csv " + words);
  CAPTURE(words, outcome.errors);
  CHECK(outcome.status == 2);
  CHECK(has(outcome.errors, said));
  CHECK(names() == before);
}

TEST_CASE_METHOD(WalkerFolder, "an unwritable folder or file is refused") {
  fs::create_directory(*this / "closed");
  fs::permissions(*this / "closed", fs::perms::owner_read | fs::perms::owner_exec);
  write("kept.txt", "old");
  fs::permissions(*this / "kept.txt", fs::perms::owner_read);
  for (const std::string path : {"closed/a.txt", "kept.txt"}) {
    // Without this capability, root is bound by permissions like anyone.
    const Outcome outcome = run("w.yaml --out " + path, [] { prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE); });
    CHECK(outcome.status == 2);
    CHECK(has(outcome.errors, "must be writable"));
    CHECK(outcome.output.empty());
  }
  CHECK(read("kept.txt") == "old");
}

TEST_CASE_METHOD(WalkerFolder, "a file keeps its permissions and its links, and standard output is written in place") {
  constexpr fs::perms shared = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_write;
  write("real.txt", "old");
  fs::permissions(*this / "real.txt", shared);
  fs::create_symlink("real.txt", *this / "link.txt");
  fs::create_symlink("new.txt", *this / "dangling.txt");
  const Outcome outcome = run("w.yaml --steps 1 --out link.txt --out dangling.txt --occupants /dev/stdout");
  CHECK(outcome.output == "step,species,x,y,id,field x,mood\n1,walker,1,0,1,1,'=sum\n w   \n");
  CHECK(read("real.txt") == " w   \n");
  CHECK(read("new.txt") == " w   \n");
  CHECK(fs::status(*this / "real.txt").permissions() == shared);
}

TEST_CASE_METHOD(WalkerFolder, "a signal finishes the step and writes everything") {
  const int signal = GENERATE(SIGINT, SIGTERM, SIGHUP);
  const pid_t process =
      start("w.yaml --steps 1e14 --every 1001 --print none --out a.csv --out a.png --out s.yaml --occupants o.csv",
            [] { std::signal(SIGHUP, SIG_DFL); });
  CHECK(sees_part_of("a.csv"));
  kill(process, signal);
  CHECK(wait(process).status == 130);
  CHECK(names() == "a.csv a.png o.csv s.yaml w.yaml");
  const std::int64_t steps = std::stoll(lines("a.csv").back());
  CHECK(lines("a.csv").back() == std::to_string(steps) + ",1," + std::to_string(steps));
  const picture::Image last = read_png(*this / "a.png");
  CHECK(last.at(steps % 5 * last.width / 5, 0) == red);
}

TEST_CASE_METHOD(WalkerFolder, "a kill during a write leaves the old file") {
  write("a.csv", "old");
  const pid_t process = start("w.yaml --steps 1e14 --out a.csv");
  CHECK(sees_part_of("a.csv"));
  kill(process, SIGKILL);
  CHECK(wait(process).status == -SIGKILL);
  CHECK(read("a.csv") == "old");
}

TEST_CASE_METHOD(WalkerFolder, "a snapshot goes on from its step, and may replace itself") {
  const std::string saved = GENERATE("s.yaml", "s.JSON");
  REQUIRE(run("w.yaml --steps 4 --out " + saved).status == 0);
  const Outcome outcome = run(saved + " --steps 7 --every 3 --event 2:key:r --out a.csv --out " + saved);
  CHECK(outcome.status == 0);
  CHECK(has(outcome.errors, "before the first step, 4"));
  CHECK(lines("a.csv") == Lines{"step,walker,walked", "4,1,4", "6,1,6", "9,1,9", "11,1,11"});
  REQUIRE(run("w.yaml --steps 11 --out straight-" + saved).status == 0);
  CHECK(read(saved) == read("straight-" + saved));
}

TEST_CASE_METHOD(Folder, "a snapshot holds nothing of an event that failed halfway") {
  write("w.yaml", R"(
world: {size: [3, 1], update: scan}
species:
  a:
    fields: {n: 0}
    rules: [(set n (+ n 1))]
    events:
      key r: (set n (/ 9 (- 1 (x))))
start: {map: aaa})");
  CHECK(run("w.yaml --seed 1 --event 2:key:r --out failed.yaml").status == 1);
  REQUIRE(run("w.yaml --seed 1 --steps 2 --out straight.yaml").status == 0);
  CHECK(read("failed.yaml") == read("straight.yaml"));
}

TEST_CASE_METHOD(WalkerFolder, "a killed run leaves its last checkpoint, whole") {
  const pid_t process = start("w.yaml --steps 1e14 --checkpoint 7 --out s.yaml");
  CHECK(sees([this] { return fs::exists(*this / "s.yaml"); }));
  usleep(20'000);
  kill(process, SIGKILL);
  CHECK(wait(process).status == -SIGKILL);
  REQUIRE(run("s.yaml --steps 0 --out a.csv").status == 0);
  const std::int64_t steps = std::stoll(lines("a.csv").back());
  CHECK(steps % 7 == 0);
  CHECK(lines("a.csv").back() == std::to_string(steps) + ",1," + std::to_string(steps));
}

TEST_CASE_METHOD(WalkerFolder, "a full disk loses only the files that do not fit") {
  write("a.csv", "old");
  fs::create_symlink("/dev/full", *this / "full.png");
  const Outcome outcome = run("w.yaml --steps 5001 --out a.csv --out full.png --out a.txt", [] {
    const rlimit bytes{2000, 2000};
    setrlimit(RLIMIT_FSIZE, &bytes);
  });
  CHECK(outcome.status == 2);
  CHECK(has(outcome.errors, "cannot write 'a.csv'"));
  CHECK(has(outcome.errors, "cannot write 'full.png'"));
  CHECK(names() == "a.csv a.txt full.png w.yaml");
  CHECK(read("a.csv") == "old");
  CHECK(read("a.txt") == " w   \n");
}

TEST_CASE_METHOD(WalkerFolder, "a closed pipe ends the run quietly, with its files written") {
  const Outcome outcome = run("w.yaml --steps 1e14 --every 1 --out a.csv", [] {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) == 0 && close(ends[0]) == 0) dup2(ends[1], STDOUT_FILENO);
  });
  CHECK(outcome.status == 0);
  CHECK(outcome.errors.empty());
  CHECK(lines("a.csv").at(1) == "0,1,0");
}

}  // namespace
}  // namespace gridrule::testing
