// Characters that word processors and web pages put in place of plain ones.
#pragma once

#include <string>
#include <string_view>

#include "dsl/source/source.hpp"

namespace gridrule {

// What was probably meant; empty if the character imitates nothing.
std::string_view plain_twin(char32_t code);
// "a no-break space (U+00A0)", or "'x'".
std::string describe_character(char32_t code);
// Names the character that starts `at` as unexpected, and gives its plain twin, or else `hint`.
[[noreturn]] void refuse_character(const Span& at, char32_t code, std::string hint = "remove it");

}  // namespace gridrule
