// Runs every example in the manual. GRIDRULE_UPDATE_GOLDEN=1 rewrites the output that a page shows, where it differs.
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "tests/docs/page.hpp"
#include "tests/support/catch.hpp"

namespace gridrule::testing {
namespace {

namespace fs = std::filesystem;
const fs::path root = GRIDRULE_ROOT;

std::vector<fs::path> pages() {
  std::vector<fs::path> all{root / "README.md", root / "CHANGELOG.md"};
  for (const fs::directory_entry& entry : fs::directory_iterator(root / "docs")) {
    if (entry.path().extension() == ".md") all.push_back(entry.path());
  }
  return all;
}

Review review_of(const std::string& text) { return review(root / "docs/trial.md", text); }

// The first word of each line under that heading of the program's help.
std::vector<std::string> listed_under(const std::string& heading, const std::string& topic) {
  const std::string help = run_in(root, "gridrule help " + topic).text;
  std::istringstream lines(help.substr(help.find('\n', help.find(heading)) + 1));
  std::vector<std::string> words;
  for (std::string line; std::getline(lines, line) && !line.empty();) {
    if (line.find_first_not_of(' ') == 2) words.push_back(line.substr(2, line.find_first_of(" ,", 2) - 2));
  }
  return words;
}

}  // namespace

TEST_CASE("the manual's examples run as shown, and its links lead somewhere") {
  constexpr int most_fragments = 6;
  int fragments = 0;
  for (const fs::path& page : pages()) {
    const std::string text = text_of(page);
    CHECK_FALSE(text.empty());
    const Review found = review(page, text);
    for (const std::string& fault : found.faults) FAIL_CHECK(fault);
    if (std::getenv("GRIDRULE_UPDATE_GOLDEN") != nullptr) std::ofstream(page) << found.corrected;
    fragments += found.fragments;
  }
  INFO("a block without a file's name is a fragment; prefer a whole world");
  CHECK(fragments <= most_fragments);
}

TEST_CASE("the README names every page") {
  const std::string readme = text_of(root / "README.md");
  for (const fs::path& page : pages()) {
    INFO(page);
    CHECK((page.stem() == "README" || readme.find(fs::relative(page, root).string()) != std::string::npos));
  }
}

TEST_CASE("the manual names every command and flag") {
  const std::string page = text_of(root / "docs/command-line.md");
  std::size_t flags = 0;
  for (const std::string& command : listed_under("Subcommands:", "")) {
    INFO(command);
    CHECK(page.find("`gridrule " + command) != std::string::npos);
    for (const std::string& flag : listed_under("Options:", command)) {
      INFO(flag);
      CHECK(page.find("`" + flag) != std::string::npos);
      ++flags;
    }
  }
  CHECK(flags > 20);
}

TEST_CASE("a wrong example is a fault, and its right twin is none") {
  struct Twins {
    std::string before, right, wrong, after;
  };
  const std::string fox = "species: {fox: {}}\n";
  const std::vector<Twins> cases{
      {"```console\n$ gridrule eval '(+ 1 2)'\n", "3", "4", "\n```\n"},
      {"```console\n$ gridrule eval 1\n1\n$ gridrule eval 2\n", "2\n", "", "```\n"},
      {"```console\n$ gridrule eval '(range 9)'\n[0, …, ", "8", "7", "]\n```\n"},
      {"```console\n$ gridrule eval ", "1", "'('", "\n…\n```\n"},
      {"```console\n", "$ ", "", "gridrule eval 1\n1\n```\n"},
      {"```sh\ngridrule run life ", "--steps", "--stops", " 1000000000\n```\n"},
      {"```sh\n./dev run examples/", "life", "lief", ".yaml\n```\n"},
      {"```yaml a.yaml\n", "species", "spices", ": {fox: {}}\n```\n"},
      {"```yaml a.yaml\n" + fox, "", "params: {unused: 1}\n", "```\n"},
      {"```yaml a.yaml\n" + fox + "```\n```yaml a.yaml continued\ntests: {expect: {that: (= (step) ", "1", "2",
       ")}}\n```\n"},
      {"```yaml a.yaml mistake\n", "fox\n", fox, "```\n"},
      {"```yaml examples/life.yaml excerpt\nname: ", "Life", "Death", "\n```\n"},
      {"```text\nwords\n", "```\n", "", ""},
      {"[a](", "tutorial", "tutorials", ".md)\n"},
      {"[a](../README.md#", "credits", "debits", ")\n"},
      {"# `One`, two\n[a](#", "one-two", "one", ")\n"},
      {"<img src=\"", "../LICENSE", "none.png", "\">\n"},
      {"<!-- The rest is printed by: gridrule eval 1 -->\n", "1", "2", "\n"},
  };
  for (const auto& [before, right, wrong, after] : cases) {
    INFO(before << wrong << after);
    CHECK(review_of(std::string(before).append(right).append(after)).faults.empty());
    CHECK(review_of(std::string(before).append(wrong).append(after)).faults.size() == 1);
  }
}

TEST_CASE("a correction changes only the output that is wrong") {
  const std::string before = "Words.\n\n```console\n$ gridrule eval 12\n1…\n$ gridrule eval 3\n";
  CHECK(review_of(before + "4\n```\n").corrected == before + "3\n```\n");
}

}  // namespace gridrule::testing
