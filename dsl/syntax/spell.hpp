// From an expression back to what a file holds.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "dsl/syntax/expression_reader.hpp"

namespace gridrule {

// The text spelling, broken over indented lines where it is wider than `width`.
std::string to_lines(const Expr& expr, std::size_t width);

// The list spelling, if `reader` would make the same tree of it. It has no names, and no lone text.
std::optional<Data> to_lists(const Expr& expr, const ExpressionReader& reader);

}  // namespace gridrule
