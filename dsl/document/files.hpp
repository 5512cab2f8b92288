// A world's file and the libraries that it uses, parsed but not yet read.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "dsl/source/diagnostic.hpp"
#include "dsl/syntax/data.hpp"

namespace gridrule::document {

// The value of the `gridrule` key.
constexpr int format_version = 1;
void check_version(const Data& version);

// As JSON if the source is named so or is valid JSON, and otherwise as YAML.
Data parse_data(const SourcePtr& source, Diagnostics& mistakes);

// Each library once, after those that it uses, and last the world itself. A library that fails is reported and left
// out; if the world itself fails, that is thrown.
std::vector<Data> load_files(const SourcePtr& world, const std::optional<std::filesystem::path>& folder,
                             Diagnostics& mistakes);

}  // namespace gridrule::document
