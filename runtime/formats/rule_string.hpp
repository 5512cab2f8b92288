// The rule string by which Golly would run a world.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dsl/document/document.hpp"
#include "dsl/golly/rule.hpp"

namespace gridrule {

struct RuleString {
  std::string text;  // Without a grid's suffix.
  golly::Inversion inversion = golly::Inversion::never;
  bool as_written = false;  // The world's cells lack that inversion.
  std::string rule_file;    // The one in the description, if it gives the rule.
};

// Nothing if there is none. It always follows from the rules as they now are: a name is taken only if it translates to
// the same code. .rule files are sought in `folders`.
std::optional<RuleString> rule_string_of(const document::Document& world,
                                         const std::vector<std::filesystem::path>& folders);

}  // namespace gridrule
