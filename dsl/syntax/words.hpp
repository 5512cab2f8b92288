// Numbers and names.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "dsl/source/source.hpp"

namespace gridrule {

// The value of a word such as -3, .5 or 1e-3; infinite if a double cannot hold it.
std::optional<double> parse_number(std::string_view word);
// Refuses a number that a double could not hold.
double representable(double number, const Span& span);

// Reads back as the very same number, to the sign of a zero. An infinity is 1e999.
std::string exact_text(double number);

bool starts_like_number(std::string_view word);
// Where the first character lies that no name may have; npos if there is none.
std::size_t find_foreign_character(std::string_view word);
// Whether the text spelling reads this as a name.
bool is_name(std::string_view word);

}  // namespace gridrule
