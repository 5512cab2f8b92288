#include "dsl/source/text.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <new>

#include "dsl/source/character.hpp"

namespace gridrule {
namespace {

constexpr char32_t emoji_selector = 0xFE0F;

bool is_ascii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }
bool is_variation_selector(char32_t code) { return code >= 0xFE00 && code <= emoji_selector; }
bool is_half_of_flag(char32_t code) { return code >= 0x1F1E6 && code <= 0x1F1FF; }

template <class Visit>
void for_each_character(std::string_view text, Visit visit) {
  while (!text.empty()) {
    const Character character = first_character(text);
    visit(character, text.substr(0, character.length));
    text.remove_prefix(character.length);
  }
}

std::size_t first_glyph_length(std::string_view text) {
  if (text.size() == 1 || (is_ascii(text[0]) && is_ascii(text[1]))) return 1;
  Character previous = first_character(text);
  std::size_t length = previous.length;
  utf8proc_int32_t state = 0;
  while (length < text.size()) {
    const Character next = first_character(text.substr(length));
    if (utf8proc_grapheme_break_stateful(static_cast<utf8proc_int32_t>(previous.code),
                                         static_cast<utf8proc_int32_t>(next.code), &state)) {
      break;
    }
    length += next.length;
    previous = next;
  }
  return length;
}

int glyph_width(std::string_view glyph) {
  int width = 0;
  for_each_character(glyph, [&](Character character, std::string_view) {
    const bool drawn_as_emoji = character.code == emoji_selector || is_half_of_flag(character.code);
    width = std::max(width, drawn_as_emoji ? 2 : utf8proc_charwidth(static_cast<utf8proc_int32_t>(character.code)));
  });
  return width;
}

std::string escape(Character character) {
  if (character.code == '\n') return "\\n";
  if (character.code == '\t') return "\\t";
  const auto code = static_cast<unsigned>(character.code);
  return code < 0x80 || !character.valid ? fmt::format("\\x{:02x}", code) : fmt::format("\\u{:04x}", code);
}

}  // namespace

std::vector<std::string_view> split_glyphs(std::string_view text) {
  std::vector<std::string_view> glyphs;
  while (!text.empty()) {
    glyphs.push_back(text.substr(0, first_glyph_length(text)));
    text.remove_prefix(glyphs.back().size());
  }
  return glyphs;
}

std::string glyph_key(std::string_view glyph) {
  if (std::ranges::all_of(glyph, is_ascii)) return std::string(glyph);
  std::string bare;
  for_each_character(glyph, [&](Character character, std::string_view) {
    if (!is_variation_selector(character.code)) bare += to_utf8(character.code);
  });
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> composed(
      utf8proc_NFC(reinterpret_cast<const utf8proc_uint8_t*>(bare.c_str())), std::free);
  if (!composed) throw std::bad_alloc();
  return reinterpret_cast<const char*>(composed.get());
}

int display_width(std::string_view text) {
  int width = 0;
  for (const std::string_view glyph : split_glyphs(text)) width += glyph_width(glyph);
  return width;
}

std::string lower_case(std::string_view text) {
  std::string lower;
  for_each_character(text, [&](Character character, std::string_view) {
    lower += to_utf8(static_cast<char32_t>(utf8proc_tolower(static_cast<utf8proc_int32_t>(character.code))));
  });
  return lower;
}

std::string printable(std::string_view text) {
  std::string safe;
  for_each_character(text, [&](Character character, std::string_view bytes) {
    if (character.valid && !is_control(character.code)) {
      safe += bytes;
    } else {
      safe += escape(character);
    }
  });
  return safe;
}

std::string in_quotes(std::string_view text) {
  constexpr int most_characters = 60;
  std::size_t length = 0;
  for (int shown = 0; shown < most_characters && length < text.size(); ++shown) {
    length += first_character(text.substr(length)).length;
  }
  return fmt::format("'{}{}'", text.substr(0, length), length < text.size() ? "..." : "");
}

std::string number_text(double number) { return number == 0 ? "0" : fmt::format("{}", number); }

}  // namespace gridrule
