// What the readers of patterns share. A part of the text is a view into it, which is also its place.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "dsl/pattern/pattern.hpp"
#include "dsl/source/lines.hpp"

namespace gridrule::pattern {

constexpr std::string_view spaces = " \t";

std::string_view trimmed(std::string_view text);
// These take from the front of `rest`.
std::string_view take_word(std::string_view& rest);
// After any blanks.
bool take(std::string_view& rest, std::string_view expected);
// An RLE header begins "x =".
bool is_header(std::string_view line);
bool is_row_of_runs(std::string_view line);
// "#P 10 10", which places a block of Life 1.05.
bool is_block_heading(std::string_view line);
// What follows `mark` in "#R 23/3", "#R23/3" or "#Rule: 23/3". Nothing if the line is another, or is prose.
std::optional<std::string_view> rule_after(std::string_view mark, std::string_view line);
// Without the no-break and zero-width spaces of web pages. With `in_place`, every other byte keeps its position.
std::string with_plain_spaces(std::string_view text, bool in_place);

struct Reading {
  const PatternText& input;
  std::uint64_t max_memory;
  Pattern pattern;

  [[nodiscard]] Span span(std::string_view part) const;
  [[noreturn]] void refuse(std::string_view part, std::string message, std::string hint = {}) const;
  // Of the first character of `rest`.
  [[noreturn]] void refuse_character(std::string_view rest, std::string_view where, std::string hint) const;
  void warn(std::string_view part, std::string message, std::string hint);

  std::int64_t take_number(std::string_view& rest, std::string_view what, std::int64_t least, std::int64_t most) const;
  std::int64_t take_position(std::string_view& rest, std::string_view what) const;
  void expect_end(std::string_view rest) const;

  void add_comment(std::string_view text);
  // "#N name", "#O author", "#C comment", and so on.
  void add_hash_comment(std::string_view line);
  void set_name(std::string_view text);
  // Gives what follows the rule.
  std::string_view set_rule(std::string_view text);
  void note_state(int state, std::string_view part);
};

// Each leaves the cells, and any frame, in the reading's pattern.
void read_rle(Reading& reading);
void read_mcell(Reading& reading);
void read_cells(Reading& reading);
void read_life(Reading& reading);
void read_macrocell(Reading& reading);

}  // namespace gridrule::pattern
