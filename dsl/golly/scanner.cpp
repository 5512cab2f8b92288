#include "dsl/golly/scanner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "dsl/source/diagnostic.hpp"
#include "dsl/source/lines.hpp"
#include "dsl/source/text.hpp"
#include "dsl/syntax/data.hpp"

namespace gridrule::golly {
namespace {

char lower(char letter) { return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter; }

}  // namespace

bool same_but_for_case(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](char x, char y) { return lower(x) == lower(y); });
}

Scanner::Scanner(const Span& text) : rest_(text) { trim(); }

void Scanner::trim() {
  while (!at_end() && is_blank(rest_.source->text[rest_.begin])) ++rest_.begin;
  while (!at_end() && is_blank(rest_.source->text[rest_.end - 1])) --rest_.end;
}

char Scanner::peek() const { return at_end() ? '\0' : lower(rest_.source->text[rest_.begin]); }

Span Scanner::here() const {
  constexpr std::size_t longest_glyph = 64;
  const std::size_t size = at_end() ? 0 : split_glyphs(written(rest_).substr(0, longest_glyph)).front().size();
  return {rest_.source, rest_.begin, rest_.begin + size};
}

Span Scanner::take(std::size_t bytes) {
  Span taken{rest_.source, rest_.begin, std::min(rest_.begin + bytes, rest_.end)};
  rest_.begin = taken.end;
  trim();
  return taken;
}

bool Scanner::accept(std::string_view word) {
  if (at_end() || !same_but_for_case(written(rest_).substr(0, word.size()), word)) return false;
  take(word.size());
  return true;
}

bool Scanner::accept_at_end(std::string_view word) {
  const std::size_t size = rest_.end - rest_.begin;
  if (size < word.size() || !same_but_for_case(written(rest_).substr(size - word.size()), word)) return false;
  rest_.end -= word.size();
  trim();
  return true;
}

Span Scanner::take_until(std::string_view stops) {
  const std::string_view text = written(rest_);
  return Scanner(take(std::min(text.find_first_of(stops), text.size()))).rest();
}

void Scanner::expect(std::string_view word, std::string_view what, std::string hint) {
  if (!accept(word)) refuse_next(what, std::move(hint));
}

void Scanner::expect_end(std::string hint) const {
  if (!at_end()) refuse_next("nothing more", std::move(hint));
}

std::int64_t Scanner::number(std::string_view what, std::int64_t least, std::int64_t most) {
  const auto hint = [&] { return fmt::format("write a number from {} to {}", least, most); };
  if (!at_digit()) refuse_next(what, hint());
  const std::string_view text = written(rest_);
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const Span digits = take(static_cast<std::size_t>(end - text.data()));
  if (error != std::errc() || value < least || value > most)
    refuse(digits, fmt::format("{} cannot be {}", what, in_quotes(written(digits))), hint());
  return value;
}

void Scanner::refuse_next(std::string_view what, std::string hint) const {
  refuse(here(), fmt::format("expected {} here{}", what, at_end() ? "" : ", not " + in_quotes(written(here()))),
         std::move(hint));
}

void refuse_feature(const Span& span, std::string_view features, std::string hint) {
  refuse(span, fmt::format("{} are not supported", features), std::move(hint));
}

}  // namespace gridrule::golly
