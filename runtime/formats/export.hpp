// A world as one file or one line that needs no other. Everything here throws InputError.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "dsl/document/write.hpp"

namespace gridrule::formats {

using document::Notation;

// By the ending: .yaml, .yml or .json.
Notation notation_of(const std::filesystem::path& path);

struct ExportOptions {
  Notation notation = Notation::yaml;
  bool ruler_names = false;
  std::int64_t seed = 0;
};

// The document must have passed the checker. What is written has the very same history.
std::string export_text(document::Document document, const ExportOptions& options);
// For a page, which carries the bundled libraries. It still names the one that it uses, so that the legend can tell
// whose species are whose.
std::string page_text(document::Document document, std::int64_t seed);
std::string share_code(document::Document document, std::int64_t seed);

}  // namespace gridrule::formats
