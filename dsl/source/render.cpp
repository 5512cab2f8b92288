// A diagnostic as a terminal shows it.
#include <fmt/format.h>

#include <algorithm>

#include "dsl/source/diagnostic.hpp"
#include "dsl/source/lines.hpp"
#include "dsl/source/text.hpp"

namespace gridrule {
namespace {

// A long line is shown from this many glyphs before the caret, and this many in all.
constexpr std::size_t window_lead = 60;
constexpr std::size_t window_size = 120;

constexpr std::string_view bold = "1";
constexpr std::string_view red = "1;31";
constexpr std::string_view green = "1;32";
constexpr std::string_view yellow = "1;33";
constexpr std::string_view cyan = "1;36";

std::string paint(std::string_view text, std::string_view style, bool colour) {
  return colour ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : std::string(text);
}

struct Excerpt {
  std::string line;
  std::size_t indent = 0;  // In terminal columns, as is the width.
  std::size_t width = 0;
};

Excerpt excerpt_of(const Span& span) {
  const std::string_view text = span.source->text;
  const std::size_t begin = std::min(span.begin, text.size());
  const auto glyphs = split_glyphs(text.substr(0, line_end(text, begin)).substr(line_begin(text, begin)));
  const auto offset_of = [&](std::string_view glyph) { return static_cast<std::size_t>(glyph.data() - text.data()); };
  const auto before_caret = [&](std::string_view glyph) { return offset_of(glyph) + glyph.size() <= begin; };
  const auto caret = static_cast<std::size_t>(std::ranges::partition_point(glyphs, before_caret) - glyphs.begin());
  const std::size_t first = glyphs.size() > window_size && caret > window_lead ? caret - window_lead : 0;
  const std::size_t last = std::min(glyphs.size(), first + window_size);

  Excerpt excerpt{first > 0 ? "..." : ""};
  excerpt.indent = excerpt.line.size();
  for (std::size_t i = first; i < last; ++i) {
    const std::string shown = glyphs[i] == "\t" ? "    " : printable(glyphs[i]);
    const auto width = static_cast<std::size_t>(display_width(shown));
    excerpt.line += shown;
    if (i < caret) {
      excerpt.indent += width;
    } else if (offset_of(glyphs[i]) < span.end) {
      excerpt.width += width;
    }
  }
  if (last < glyphs.size()) excerpt.line += "...";
  return excerpt;
}

std::string render_place(const Span& span, const std::string& label, const std::string& message, bool colour) {
  const std::string said = fmt::format(" {} {}\n", label, paint(printable(message), bold, colour));
  if (!span.source) return paint("gridrule:", bold, colour) + said;
  const Position position = position_of(span);
  const std::string place = fmt::format("{}:{}:{}:", printable(span.source->name), position.line, position.column);
  const Excerpt excerpt = excerpt_of(span);
  const std::string number = fmt::format("{:>5}", position.line);
  const std::string caret = fmt::format("{:~<{}}", '^', excerpt.width);
  return paint(place, bold, colour) + said +
         fmt::format("{} | {}\n{} | {}{}\n", number, excerpt.line, std::string(number.size(), ' '),
                     std::string(excerpt.indent, ' '), paint(caret, green, colour));
}

}  // namespace

std::string render(const Diagnostic& diagnostic, bool colour) {
  const std::string label =
      diagnostic.severity == Severity::error ? paint("error:", red, colour) : paint("warning:", yellow, colour);
  std::string text = render_place(diagnostic.span, label, diagnostic.message, colour);
  if (!diagnostic.hint.empty()) {
    text += fmt::format("  {} {}\n", paint("hint:", cyan, colour), printable(diagnostic.hint));
  }
  for (const Note& note : diagnostic.notes) {
    text += render_place(note.span, paint("note:", cyan, colour), note.message, colour);
  }
  return text;
}

}  // namespace gridrule
