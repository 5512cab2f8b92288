// A pattern file run by itself: the world that its rule stands for, with the pattern as its start.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "dsl/pattern/pattern.hpp"
#include "runtime/load/loading.hpp"

namespace gridrule {

// In a world's description, this comes before the .rule file that its pattern had, so that it can be written back.
constexpr std::string_view rule_file_label = "\n\nThe pattern came with this .rule file:\n";

// `folder` is the pattern's own, if it has one. The overrides choose its rule and its place, but are not applied.
document::Document pattern_world(const SourcePtr& source, const std::optional<std::filesystem::path>& folder,
                                 const Overrides& overrides);

// Where .rule files are sought, in order.
std::vector<std::filesystem::path> rule_folders(const std::optional<std::filesystem::path>& own,
                                                const Overrides& overrides);
std::uint64_t memory_limit(const Overrides& overrides);

}  // namespace gridrule
