#include "dsl/source/source.hpp"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <cstdint>

#include "dsl/source/bytes.hpp"
#include "dsl/source/character.hpp"
#include "dsl/source/diagnostic.hpp"
#include "dsl/source/text.hpp"

namespace gridrule {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

std::string from_utf16(const std::string& name, std::string bytes) {
  std::string text(bytes.size() * 2, '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if (reinterpret_cast<std::intptr_t>(converter) != -1) {
    iconv(converter, &in, &in_left, &out, &out_left);
    iconv_close(converter);
  }
  if (in_left != 0) {
    refuse({}, fmt::format("'{}' cannot be read as UTF-16 past byte {}", name, bytes.size() - in_left),
           "save the file as UTF-8");
  }
  text.resize(text.size() - out_left);
  return text;
}

std::string with_plain_line_ends(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  for (std::size_t at = text.find('\r'); at != std::string_view::npos; at = text.find('\r')) {
    plain.append(text.substr(0, at)).push_back('\n');
    text.remove_prefix(at + (text.substr(at).starts_with("\r\n") ? 2 : 1));
  }
  return plain.append(text);
}

[[noreturn]] void refuse_byte(std::string name, std::string_view text, std::size_t at) {
  const std::string_view rest_of_line = text.substr(at, std::min<std::size_t>(text.find('\n', at) - at, 80));
  const auto shown =
      std::make_shared<Source>(Source{std::move(name), std::string(text.substr(0, at)) + printable(rest_of_line)});
  const auto byte = static_cast<unsigned char>(text[at]);
  refuse({shown, at, at + printable(text.substr(at, 1)).size()},
         fmt::format("the byte 0x{:02x} is not UTF-8 text", byte), "save the file as plain text in UTF-8");
}

}  // namespace

SourcePtr make_source(std::string name, std::string_view bytes) {
  std::string converted;
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    converted = from_utf16(name, std::string(bytes));
    bytes = converted;
  }
  while (bytes.starts_with(byte_order_mark)) bytes.remove_prefix(byte_order_mark.size());
  std::string text = with_plain_line_ends(bytes);
  for (std::size_t at = 0; (at += plain_ascii_length(std::string_view(text).substr(at))) < text.size();) {
    const Character character = first_character(std::string_view(text).substr(at));
    if (!character.valid || character.code == 0) refuse_byte(std::move(name), text, at);
    at += character.length;
  }
  return std::make_shared<Source>(Source{std::move(name), std::move(text)});
}

SourcePtr read_source(const std::filesystem::path& path) { return make_source(path.string(), read_bytes(path)); }

Position position_of(const Span& span) {
  if (!span.source) return {};
  const std::string_view before = std::string_view(span.source->text).substr(0, span.begin);
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  return {static_cast<int>(std::ranges::count(before, '\n')) + 1, static_cast<int>(split_glyphs(line).size()) + 1};
}

}  // namespace gridrule
