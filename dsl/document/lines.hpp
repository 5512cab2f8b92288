// Finding one's way about the lines of a YAML file. Every offset given back lies within the text, or at its end.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

namespace gridrule::document {

constexpr std::string_view blanks = " \t\n";

inline bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\n'; }
// The text ends as a line does.
inline char char_at(std::string_view text, std::size_t at) { return at < text.size() ? text[at] : '\n'; }

inline std::size_t line_begin(std::string_view text, std::size_t at) { return text.substr(0, at).rfind('\n') + 1; }
inline std::size_t line_end(std::string_view text, std::size_t at) {
  return std::min(text.find('\n', at), text.size());
}
inline std::size_t column_of(std::string_view text, std::size_t at) { return at - line_begin(text, at); }

inline std::size_t skip(std::string_view text, std::size_t at, std::string_view characters) {
  return std::min(text.find_first_not_of(characters, at), text.size());
}

// Past blanks and comments.
inline std::size_t skip_trivia(std::string_view text, std::size_t at) {
  at = skip(text, at, blanks);
  while (char_at(text, at) == '#') at = skip(text, line_end(text, at), blanks);
  return at;
}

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

}  // namespace gridrule::document
