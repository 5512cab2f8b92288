// A page of the manual, and whether what it shows is true. docs/architecture.md lists the kinds of block.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace gridrule::testing {

struct Review {
  std::vector<std::string> faults;  // Each begins with the page and the line.
  std::string corrected;            // The page, showing what its commands really print.
  int fragments = 0;                // Blocks without a name, which nothing checks.
};

// Runs the page's examples in order, in a folder of its own, and follows its links. `text` stands for the file.
Review review(const std::filesystem::path& page, const std::string& text);

std::string text_of(const std::filesystem::path& file);

struct Printed {
  bool succeeded = false;
  std::string text;  // Standard output and standard error, as a terminal would mix them.
};
// A line of shell, in which `gridrule` is the program under test. It fails after 30 seconds of work.
Printed run_in(const std::filesystem::path& folder, const std::string& command);

}  // namespace gridrule::testing
