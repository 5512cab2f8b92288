// The files of rules/ and examples/, which are built into the program.
#pragma once

#include <span>
#include <string_view>

namespace gridrule::document {

struct BundledFile {
  std::string_view name;       // "life"
  std::string_view file_name;  // "life.yaml"
  std::string_view text;
};

// Sorted by name.
std::span<const BundledFile> bundled_libraries();
std::span<const BundledFile> bundled_examples();
const BundledFile* find_bundled(std::span<const BundledFile> files, std::string_view name);

}  // namespace gridrule::document
