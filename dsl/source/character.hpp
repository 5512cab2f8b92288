// Single Unicode characters.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace gridrule {

struct Character {
  char32_t code = 0;
  std::size_t length = 1;  // In bytes.
  bool valid = true;       // If not, `code` is the one byte that is not UTF-8.
};

// The text may not be empty.
Character first_character(std::string_view text);
std::string to_utf8(char32_t code);

// Whether it steers a terminal or reorders a line instead of showing.
bool is_control(char32_t code);
// Whether it is a space of any width, or leaves no mark.
bool is_invisible(char32_t code);

}  // namespace gridrule
