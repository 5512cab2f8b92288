// Text in double quotes, with JSON's escapes. The text spelling has the same.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "dsl/syntax/data.hpp"

namespace gridrule {

// Gives the place of bytes [begin, end) of what is being read.
using Locate = std::function<Span(std::size_t begin, std::size_t end)>;

// `quoted` has its quotes, and no backslash before the last.
Data unquote(std::string_view quoted, const Locate& locate);
// Reads back the same in JSON, in YAML and in the text spelling.
std::string quote(std::string_view text);

}  // namespace gridrule
