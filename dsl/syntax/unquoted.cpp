#include "dsl/syntax/unquoted.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "dsl/source/character.hpp"
#include "dsl/source/diagnostic.hpp"
#include "dsl/syntax/lookalikes.hpp"
#include "dsl/syntax/quoted.hpp"
#include "dsl/syntax/words.hpp"

namespace gridrule {
namespace {

// Longer text is not repeated in a hint.
constexpr std::size_t longest_shown = 60;

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  for (std::size_t begin = 0; begin < text.size(); begin = text.find_first_not_of(" \t", begin + words.back().size())) {
    words.push_back(text.substr(begin, text.find_first_of(" \t", begin) - begin));
  }
  return words;
}

}  // namespace

Span comment_after(const Data& value) {
  const std::string_view text = value.span.source->text;
  const std::size_t begin = text.find_first_not_of(" \t", value.span.end);
  if (begin == std::string_view::npos || text[begin] != '#') return {value.span.source};
  const std::string_view comment = text.substr(begin, text.find('\n', begin) - begin);
  return {value.span.source, begin, begin + comment.find_last_not_of(" \t") + 1};
}

bool is_prose(std::string_view comment) {
  const auto start_a_word = [](char a, char b) { return a != b && a >= 'a' && a <= 'z' && b >= 'a' && b <= 'z'; };
  return comment.starts_with("# ") && std::ranges::adjacent_find(comment, start_a_word) != comment.end();
}

std::string_view before_remark(std::string_view line) {
  const std::size_t remark = line.rfind(" # ");
  if (remark != std::string_view::npos && is_prose(line.substr(remark + 1))) line = line.substr(0, remark);
  return line.substr(0, line.find_last_not_of(" \t") + 1);
}

bool is_unfinished_call(const Data& scalar) {
  const std::string& text = scalar.text;
  return scalar.is_unquoted_text() && text.starts_with('(') && text.find_first_not_of("()") != std::string::npos &&
         std::ranges::count(text, '(') > std::ranges::count(text, ')');
}

std::string quoting_hint(std::string_view text) {
  return text.size() > longest_shown ? "put it in quotes" : fmt::format("put it in quotes: {}", quote(text));
}

void refuse_comment_as_value(const Span& comment) {
  refuse(comment, "this value needs quotes, because '#' begins a comment in YAML", quoting_hint(written(comment)));
}

void refuse_if_missing(const Data& value) {
  if (value.kind != Data::Kind::missing) return;
  const Span comment = comment_after(value);
  const std::string_view meant = before_remark(written(comment));
  if (meant.empty() || is_prose(meant)) {
    refuse(value.span, "a value is missing here", "write one, after ': ' if it belongs to a key");
  }
  refuse_comment_as_value({comment.source, comment.begin, comment.begin + meant.size()});
}

void refuse_if_cut_by_comment(const Data& expression) {
  if (!is_unfinished_call(expression)) return;
  const Span comment = comment_after(expression);
  if (written(comment).empty()) return;
  refuse(comment, "this expression is unfinished where ' #' begins a YAML comment",
         "close its brackets first, or write it as a '|' block, in which comments begin with ';'");
}

void refuse_if_curly_quoted(const Data& scalar) {
  if (!scalar.is_unquoted_text()) return;
  const Character first = first_character(scalar.text);
  if (plain_twin(first.code) == "\"" && first.length < scalar.text.size()) {
    refuse_character(scalar.span_of(0, first.length), first.code);
  }
}

void refuse_if_unicode_minus(const Data& scalar) {
  if (!scalar.is_unquoted_text()) return;
  const Character first = first_character(scalar.text);
  const std::string_view rest = std::string_view(scalar.text).substr(first.length);
  if (plain_twin(first.code) == "-" && (rest.empty() || starts_like_number(rest))) {
    refuse_character(scalar.span_of(0, first.length), first.code);
  }
}

void refuse_if_commas_missing(const Data& list) {
  if (list.kind != Data::Kind::list || list.style != Data::Style::plain) return;
  for (const Data& item : list.items()) {
    if (!item.is_unquoted_text() || item.text.starts_with('(')) continue;
    const std::vector<std::string_view> words = words_of(item.text);
    // Among commas, several words may well be one text.
    if (words.size() < 2 || (list.items().size() > 1 && !std::ranges::all_of(words, starts_like_number))) continue;
    refuse(item.span, "a YAML list needs commas between its items",
           item.text.size() > longest_shown
               ? "add them, or put this in quotes if it is one text"
               : fmt::format("write {}, or put this in quotes if it is one text", fmt::join(words, ", ")));
  }
}

}  // namespace gridrule
