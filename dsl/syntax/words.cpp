#include "dsl/syntax/words.hpp"

#include <charconv>
#include <cmath>
#include <limits>

#include "dsl/source/character.hpp"
#include "dsl/source/diagnostic.hpp"
#include "dsl/source/text.hpp"
#include "dsl/syntax/lookalikes.hpp"

namespace gridrule {
namespace {

// Invisible, but part of how some scripts and emoji are spelt.
bool joins_characters(char32_t code) {
  return code == 0x200C || code == 0x200D || (code >= 0xE0020 && code <= 0xE007F);
}

bool may_be_in_name(char32_t code) {
  constexpr std::u32string_view punctuation = U"()[]{}\";,'`#:\\";
  if (code < 0x7F) return code > ' ' && punctuation.find(code) == std::u32string_view::npos;
  return !is_invisible(code) && plain_twin(code).empty();
}

}  // namespace

bool starts_like_number(std::string_view word) {
  if (word.starts_with('+') || word.starts_with('-')) word.remove_prefix(1);
  if (word.starts_with('.')) word.remove_prefix(1);
  return !word.empty() && word.front() >= '0' && word.front() <= '9';
}

std::optional<double> parse_number(std::string_view word) {
  if (!starts_like_number(word)) return std::nullopt;
  if (word.starts_with('+')) word.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (end != word.data() + word.size()) return std::nullopt;
  return error == std::errc() ? number : std::numeric_limits<double>::infinity();
}

double representable(double number, const Span& span) {
  if (std::isinf(number)) {
    refuse(span, "this number is too large or too small",
           "a number other than 0 lies between 1e-323 and 1e308 in size");
  }
  return number;
}

std::string exact_text(double number) {
  if (std::isinf(number)) return number > 0 ? "1e999" : "-1e999";
  return number == 0 && std::signbit(number) ? "-0.0" : number_text(number);
}

std::size_t find_foreign_character(std::string_view word) {
  for (std::size_t at = 0; at < word.size();) {
    const Character character = first_character(word.substr(at));
    if (!may_be_in_name(character.code) && (at == 0 || !joins_characters(character.code))) return at;
    at += character.length;
  }
  return std::string_view::npos;
}

bool is_name(std::string_view word) {
  return !word.empty() && !starts_like_number(word) && find_foreign_character(word) == std::string_view::npos &&
         word != "true" && word != "false" && word != "nil";
}

}  // namespace gridrule
