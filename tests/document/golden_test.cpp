// Each file in golden/ is refused with exactly the messages in the .expected file beside it.
// GRIDRULE_UPDATE_GOLDEN=1 rewrites those.
#include <cstdlib>

#include "tests/document/support.hpp"

namespace gridrule::testing {

namespace fs = std::filesystem;

TEST_CASE("mistaken files give their golden messages") {
  // Messages name files as they are given, so they are given from within their folder.
  const fs::path before = fs::current_path();
  fs::current_path(GRIDRULE_ROOT "/tests/document/golden");
  int cases = 0;
  for (const fs::directory_entry& entry : fs::directory_iterator(".")) {
    const fs::path input = entry.path().filename();
    if (entry.is_directory() || input.extension() == ".expected") continue;
    const fs::path expected = fs::path(input).replace_extension(".expected");
    const std::string messages = refusal([&] { read_path(input); });
    if (std::getenv("GRIDRULE_UPDATE_GOLDEN") != nullptr) std::ofstream(expected) << messages;
    INFO(input);
    CHECK_FALSE(messages.empty());
    CHECK(messages == read_source(expected)->text);
    ++cases;
  }
  fs::current_path(before);
  CHECK(cases > 0);
}

}  // namespace gridrule::testing
