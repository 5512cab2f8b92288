#include "dsl/document/bundled.hpp"

#include <algorithm>

namespace gridrule::document {

const BundledFile* find_bundled(std::span<const BundledFile> files, std::string_view name) {
  const auto found = std::ranges::find(files, name, &BundledFile::name);
  return found == files.end() ? nullptr : &*found;
}

}  // namespace gridrule::document
