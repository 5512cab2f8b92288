// Finding one's way about the lines of a text. Every offset given back lies within the text, or at its end.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "dsl/source/text.hpp"

namespace gridrule {

constexpr std::string_view blanks = " \t\n";

inline bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\n'; }
// The text ends as a line does.
inline char char_at(std::string_view text, std::size_t at) { return at < text.size() ? text[at] : '\n'; }

inline std::size_t line_begin(std::string_view text, std::size_t at) { return text.substr(0, at).rfind('\n') + 1; }
inline std::size_t line_end(std::string_view text, std::size_t at) {
  return std::min(text.find('\n', at), text.size());
}
inline std::size_t column_of(std::string_view text, std::size_t at) { return at - line_begin(text, at); }

// From the front of `rest`, without its line end.
inline std::string_view take_line(std::string_view& rest) {
  const std::string_view line = rest.substr(0, rest.find('\n'));
  rest.remove_prefix(std::min(line.size() + 1, rest.size()));
  return line;
}

// As `printable`, but the ends of lines stay.
inline std::string printable_lines(std::string_view text) {
  std::string plain;
  while (text.find('\n') != std::string_view::npos) {
    const std::string_view line = take_line(text);
    plain += line.ends_with('\r') ? printable(line.substr(0, line.size() - 1)) + "\r\n" : printable(line) + '\n';
  }
  return plain + printable(text);
}

inline std::size_t skip(std::string_view text, std::size_t at, std::string_view characters) {
  return std::min(text.find_first_not_of(characters, at), text.size());
}

// Past blanks and YAML's comments.
inline std::size_t skip_trivia(std::string_view text, std::size_t at) {
  at = skip(text, at, blanks);
  while (char_at(text, at) == '#') at = skip(text, line_end(text, at), blanks);
  return at;
}

// By YAML's rules for escapes.
inline std::size_t closing_quote(std::string_view text, std::size_t opening) {
  const char quote = text[opening];
  for (std::size_t at = opening + 1; at < text.size(); ++at) {
    if (quote == '"' ? text[at] == '\\' : text.substr(at).starts_with("''")) {
      ++at;
    } else if (text[at] == quote) {
      return at;
    }
  }
  return text.size();
}

inline bool is_first_on_line(std::string_view text, std::size_t at) {
  const std::size_t before = text.substr(0, at).find_last_not_of(" \t");
  return before == std::string_view::npos || text[before] == '\n';
}

}  // namespace gridrule
