#include "dsl/syntax/lookalikes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "dsl/source/character.hpp"
#include "dsl/source/diagnostic.hpp"

namespace gridrule {
namespace {

struct Lookalike {
  std::u32string_view codes;
  std::string_view name;
  std::string_view twin;
};

constexpr auto lookalikes = std::to_array<Lookalike>({
    {U"\t", "a tab", " "},
    {U"\u00A0\u202F", "a no-break space", " "},
    {U"\u2002\u2003\u2007\u2009\u3000", "a typographic space", " "},
    {U"‘’“”„", "a curly quote", "\""},
    {U"«»", "an angle quote", "\""},
    {U"−", "a Unicode minus", "-"},
    {U"‐‑‒–—", "a typographic dash", "-"},
    {U"×", "a multiplication sign", "*"},
    {U"÷", "a division sign", "/"},
    {U"≤", "a less-or-equal sign", "<="},
    {U"≥", "a greater-or-equal sign", ">="},
    {U"≠", "a not-equal sign", "!="},
    {U"（", "a full-width bracket", "("},
    {U"）", "a full-width bracket", ")"},
    {U"：", "a full-width colon", ":"},
    {U"，", "a full-width comma", ","},
});

const Lookalike* find_lookalike(char32_t code) {
  const auto has_code = [&](const Lookalike& row) { return row.codes.find(code) != std::u32string_view::npos; };
  const auto* const found = std::ranges::find_if(lookalikes, has_code);
  return found == lookalikes.end() ? nullptr : found;
}

}  // namespace

std::string_view plain_twin(char32_t code) {
  const Lookalike* lookalike = find_lookalike(code);
  return lookalike != nullptr ? lookalike->twin : "";
}

std::string describe_character(char32_t code) {
  const auto named = [&](std::string_view name) {
    return fmt::format("{} (U+{:04X})", name, static_cast<unsigned>(code));
  };
  if (const Lookalike* lookalike = find_lookalike(code)) return named(lookalike->name);
  if (code == '\n') return "a line break";
  if (is_control(code)) return named("a control character");
  if (code != ' ' && is_invisible(code)) return named("an invisible character");
  return code == '\'' ? "a single quote" : fmt::format("'{}'", to_utf8(code));
}

void refuse_character(const Span& at, char32_t code, std::string hint) {
  const std::string_view twin = plain_twin(code);
  if (!twin.empty()) hint = fmt::format("type a plain {} instead", twin == " " ? "space" : twin);
  refuse(at, fmt::format("{} cannot stand here", describe_character(code)), std::move(hint));
}

}  // namespace gridrule
