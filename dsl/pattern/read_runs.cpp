// RLE, and MCell's format, whose cells are runs too.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "dsl/pattern/reading.hpp"
#include "dsl/pattern/sketch.hpp"
#include "dsl/pattern/survey.hpp"
#include "dsl/source/limits.hpp"

namespace gridrule::pattern {
namespace {

constexpr int letter_count = 24;  // 'A' to 'X'. Higher states have one of ten small letters before them.
constexpr int prefix_count = 10;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_state_letter(char c) { return c >= 'A' && c < 'A' + letter_count; }

class Runs {
 public:
  Runs(Reading& reading, Cell origin)
      : reading_(reading),
        is_rle_(reading.pattern.format == PatternFormat::rle),
        origin_(origin),
        next_(origin),
        sketch_(reading.max_memory) {
    for (std::uint8_t digit = 0; digit < 10; ++digit)
      symbols_['0' + digit] = {.count = digit, .is_digit = 1, .unknown = 0};
  }

  // Gives what follows the closing '!', if the line has it.
  std::optional<std::string_view> read(std::string_view line) {
    while (!(line = count_ == 0 && prefix_.empty() ? skim(line) : line).empty()) {
      if (line.front() == '!') return line.substr(1);
      if (spaces.find(line.front()) != std::string_view::npos) {
        line.remove_prefix(1);
      } else if (is_digit(line.front())) {
        take_digit(line);
      } else if (is_prefix(line)) {
        prefix_ = line.substr(0, 1);
        line.remove_prefix(1);
      } else {
        take_run(line);
      }
    }
    return std::nullopt;
  }

  // Gives the box of all the cells that were drawn, dead or alive.
  Box finish() {
    if (count_ != 0) reading_.refuse(counted_, "this count has no letter after it", "has the file been cut short?");
    pass_on();
    reading_.pattern.cells = sketch_.finish();
    return Box::between(origin_, past_);
  }

 private:
  static constexpr std::size_t short_run = 16;

  // A letter is unknown until `take_run` has met it, and has found that it stands by itself.
  struct Symbol {
    std::uint64_t states = 0;  // Eight times over.
    std::uint8_t count = 0;
    std::uint8_t is_digit = 0;
    std::uint8_t unknown = 1;
  };

  // Takes short runs of known letters. A soup has millions, in no order that a processor could predict, so there is
  // no branch on them: each character writes a whole short run, and the next overwrites what was too much.
  std::string_view skim(std::string_view line) {
    if (waiting_ > row_.size() / 2) pass_on();
    const std::size_t length = std::min(line.size(), (row_.size() - waiting_) / short_run - 1);
    std::uint8_t* out = row_.data() + waiting_;
    std::size_t count = 0;
    std::size_t at = 0;
    for (; at < length; ++at) {
      const Symbol symbol = symbols_[static_cast<unsigned char>(line[at])];
      const std::size_t if_digit = -std::size_t{symbol.is_digit};
      const std::size_t longer = (count * 10 + symbol.count) & if_digit;
      if ((symbol.unknown | ((longer - 1) & if_digit) / short_run) != 0) break;
      const std::array<std::uint64_t, 2> states{symbol.states, symbol.states};
      std::memcpy(out, states.data(), short_run);
      out += std::max<std::size_t>(count, 1) & ~if_digit;
      count = longer;
    }
    waiting_ = out - row_.data();
    while (at > 0 && is_digit(line[at - 1])) --at;
    return line.substr(at);
  }

  void advance(std::int64_t cells) {
    next_.x += cells;
    past_ = {std::max(past_.x, next_.x), next_.y + 1};
  }

  void pass_on() {
    if (waiting_ == 0) return;
    sketch_.put(next_, States(row_).first(waiting_));
    advance(static_cast<std::int64_t>(waiting_));
    waiting_ = 0;
  }

  void take_digit(std::string_view& rest) {
    if (count_ == 0) counted_ = rest.substr(0, rest.find_first_not_of("0123456789"));
    count_ = 10 * count_ + (rest.front() - '0');
    if (count_ == 0) reading_.refuse(counted_, "a count cannot begin with 0", "a live cell is the letter o");
    if (count_ > 2 * max_pattern_position)
      reading_.refuse(counted_, fmt::format("a count is a whole number from 1 to {}", 2 * max_pattern_position));
    rest.remove_prefix(1);
  }

  // From 1 up; or 0 for a letter that is no prefix.
  [[nodiscard]] int prefix_number(char letter) const {
    const int index = letter - (is_rle_ ? 'p' : 'a');
    return index >= 0 && index < prefix_count ? index + 1 : 0;
  }

  [[nodiscard]] bool is_prefix(std::string_view rest) const {
    if (prefix_number(rest.front()) == 0) return false;
    const std::string_view text = reading_.input.text;
    const std::size_t next = text.find_first_not_of(" \t\n", rest.data() + 1 - text.data());
    return next != std::string_view::npos && is_state_letter(text[next]);
  }

  std::uint8_t take_state(std::string_view& rest) {
    const char first = rest.front();
    const std::string_view prefix = std::exchange(prefix_, {});
    const std::string_view letters(prefix.empty() ? rest.data() : prefix.data(),
                                   prefix.empty() ? 1 : rest.data() + 1 - prefix.data());
    int state = 0;
    if (is_state_letter(first)) {
      state = (prefix.empty() ? 0 : letter_count * prefix_number(prefix.front())) + first - 'A' + 1;
    } else if (is_rle_ && first >= 'o' && first <= 'z') {
      state = 1;
    } else if (first != '.' && !(is_rle_ && first == 'b')) {
      reading_.refuse_character(
          rest, "a pattern's runs",
          is_rle_ ? "b is a dead cell, o a live one, A to X other states, $ ends a row and ! the pattern"
                  : ". is a dead cell, A to X are the other states, and $ ends a row");
    }
    if (state >= max_species) reading_.refuse(letters, fmt::format("this is state {}, and the last is 255", state));
    reading_.note_state(state, letters);
    if (prefix.empty() && prefix_number(first) == 0)
      symbols_[static_cast<unsigned char>(first)] = {.states = state * 0x0101010101010101U, .unknown = 0};
    rest.remove_prefix(1);
    return static_cast<std::uint8_t>(state);
  }

  void take_run(std::string_view& rest) {
    pass_on();
    const std::string_view start = count_ != 0 ? counted_ : rest.substr(0, 1);
    const std::int64_t count = std::max<std::int64_t>(std::exchange(count_, 0), 1);
    if ((rest.front() == '$' ? next_.y : next_.x) + count > max_pattern_position)
      reading_.refuse(start, fmt::format("a pattern may reach {} cells from (0, 0), and this run goes further",
                                         max_pattern_position));
    if (take(rest, "$")) {
      next_ = {origin_.x, next_.y + count};
      return;
    }
    if (const std::uint8_t state = take_state(rest); state != 0) sketch_.fill(next_, count, state);
    advance(count);
  }

  Reading& reading_;
  bool is_rle_;
  Cell origin_;
  Cell next_;  // Where the cells that wait in `row_` begin.
  Cell past_ = origin_;
  Sketch sketch_;
  std::array<Symbol, 256> symbols_;
  std::array<std::uint8_t, 8192> row_{};
  std::size_t waiting_ = 0;
  // Of the run being read. Mail and web pages break lines anywhere, even within a count.
  std::int64_t count_ = 0;
  std::string_view counted_;
  std::string_view prefix_;
};

class RleReader {
 public:
  explicit RleReader(Reading& reading) : reading_(reading), pattern_(reading.pattern), rest_(reading.input.text) {}

  void read() {
    set_rule_file_aside();
    read_heading();
    Runs runs(reading_, origin_);
    std::optional<std::string_view> afterword;
    std::string_view last = header_;
    while (!rest_.empty() && !afterword) {
      const std::string_view line = trimmed(take_line(rest_));
      if (line.empty() || line.starts_with('#')) continue;
      if (is_header(line))
        reading_.refuse(line, "a pattern has one header, before its cells", "keep each pattern in a file of its own");
      afterword = runs.read(last = line);
    }
    if (last.empty()) reading_.refuse(rest_, "the pattern is missing: there are only comments", "get a whole copy");
    const Box drawn = runs.finish();
    pattern_.frame = around_both(pattern_.declared, drawn);
    if (header_.empty()) pattern_.declared = drawn;
    if (afterword) return read_afterword(*afterword);
    if (drawn.height < pattern_.declared.height) {
      reading_.warn(last.substr(last.size()),
                    fmt::format("this pattern stops without a '!', after {} of its {} rows", drawn.height,
                                pattern_.declared.height),
                    "get a whole copy; if nothing is missing, add the '!'");
    }
  }

 private:
  void set_rule_file_aside() {
    for (std::size_t at = rest_.find("@RULE"); at != std::string_view::npos; at = rest_.find("@RULE", at + 1)) {
      const std::size_t before = rest_.substr(0, at).find_last_not_of(spaces);
      if (before == std::string_view::npos || (rest_[before] != '\n' && rest_[before] != '!')) continue;
      const std::size_t line = line_begin(rest_, before + 1);
      if (rest_[before] == '!' && trimmed(rest_.substr(line, before - line)).starts_with('#')) continue;
      pattern_.rule_file = reading_.span(rest_.substr(before + 1));
      rest_ = rest_.substr(0, before + 1);
      return;
    }
  }

  void read_heading() {
    bool at_top = true;
    std::string_view tail;
    for (std::string_view ahead = rest_; !ahead.empty(); rest_ = ahead) {
      const std::string_view line = trimmed(take_line(ahead));
      if (line.empty()) continue;
      if (line.starts_with("#CXRLE")) {
        at_top ? read_extension(line)
               : reading_.warn(line, "this line is ignored, as it is in Golly", "move it to the top of the file");
        continue;
      }
      at_top = false;
      if (const auto rule = rule_after("#r", line)) {
        reading_.set_rule(*rule);
      } else if (line.starts_with('#')) {
        reading_.add_hash_comment(line);
      } else if (header_.empty() && is_header(line)) {
        tail = read_header(header_ = line);
      } else {
        break;
      }
    }
    // What ends the header's line is a comment, unless the cells were joined to it.
    if (tail.starts_with('#') && rest_.empty())
      reading_.refuse(tail, "the pattern is missing: only this comment follows the header",
                      "begin its cells on a new line");
    const bool has_rows = is_row_of_runs(tail) && tail.find('$') != std::string_view::npos;
    if (!tail.empty() && (rest_.empty() || has_rows))
      rest_ = std::string_view(tail.data(), rest_.data() + rest_.size() - tail.data());
  }

  void read_extension(std::string_view line) {
    take_word(line);
    while (!line.empty()) {
      if (take(line, "Pos") && take(line, "=")) {
        origin_.x = reading_.take_position(line, "the position's x");
        take(line, ",");
        origin_.y = reading_.take_position(line, "the position's y");
        pattern_.positioned = true;
      } else if (take(line, "Gen") && take(line, "=")) {
        pattern_.generation = reading_.take_number(line, "the generation", 0, max_steps);
      } else {
        take_word(line);
      }
    }
  }

  // Gives the rest of the line.
  std::string_view read_header(std::string_view line) {
    const auto side = [&](std::string_view key, std::string_view what) {
      if (!take(line, key) || !take(line, "=")) refuse_header(line, fmt::format("expected '{} =' here", key));
      const std::int64_t length = reading_.take_number(line, what, 0, 2 * max_pattern_position);
      take(line, ",");
      return length;
    };
    pattern_.declared = {origin_.x, origin_.y, side("x", "the width"), side("y", "the height")};
    skip_settings(line);
    if (line.empty() || line.starts_with('#') || is_row_of_runs(line)) return line;
    const bool has_rule = take(line, "rule") && (line.starts_with(' ') || line.starts_with('='));
    if (!has_rule) refuse_header(line, "expected 'rule =' here, or the end of the line");
    take(line, "=");
    line = reading_.set_rule(line);
    skip_settings(line);
    return line;
  }

  // Such as ", h = 4", which other programs add. A key of one letter is no misspelling of "rule".
  static void skip_settings(std::string_view& line) {
    for (;;) {
      take(line, ",");
      line = trimmed(line);
      std::string_view rest = line.substr(line.empty() ? 0 : 1);
      if (!take(rest, "=") || line.starts_with('r')) return;
      rest = trimmed(rest);
      line = rest.substr(std::min(rest.find_first_of(", \t"), rest.size()));
    }
  }

  [[noreturn]] void refuse_header(std::string_view rest, const std::string& message) const {
    reading_.refuse(take_word(rest), message, "a header reads: x = 3, y = 3, rule = B3/S23");
  }

  void read_afterword(std::string_view line) {
    for (;; line = take_line(rest_)) {
      line = trimmed(line);
      if (!line.empty()) line.starts_with('#') ? reading_.add_hash_comment(line) : reading_.add_comment(line);
      if (rest_.empty()) return;
    }
  }

  Reading& reading_;
  Pattern& pattern_;
  std::string_view rest_;
  std::string_view header_;
  Cell origin_;
};

// MCell's cells have no position. These are the ones that Golly gives them.
void centre_on_board(Pattern& pattern) {
  const Box bounds = bounds_of(pattern.cells);
  const auto shift = [](std::int64_t board, std::int64_t cells) { return (board + 1 - cells) / 2 - board / 2; };
  pattern.cells.move_by({shift(pattern.board->width, bounds.width), shift(pattern.board->height, bounds.height)});
  pattern.positioned = true;
}

// MCell's names for Life with a history, and for Life, as tables. Golly knows these by sight too.
void read_mcell_table(Pattern& pattern, std::string_view rule) {
  constexpr std::string_view historical = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";
  const auto name = [&](std::string_view known) { pattern.rule = Span{make_source("#RULE", known), 0, known.size()}; };
  if (rule == "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1") name("B3/S23");
  if (!rule.starts_with(historical)) return;
  name("LifeHistory");
  // A longer table has marked cells too, which it numbers in its own way.
  const std::map<int, int> marked{{3, 5}, {5, 3}, {8, 4}};
  if (rule.size() > historical.size())
    renumber_states(pattern, [&](int state) { return marked.contains(state) ? marked.at(state) : state; });
}

}  // namespace

void read_rle(Reading& reading) { RleReader(reading).read(); }

void read_mcell(Reading& reading) {
  Pattern& pattern = reading.pattern;
  Runs runs(reading, {});
  bool wraps = false;
  std::string_view own_rule;
  for (std::string_view rest = reading.input.text; !rest.empty();) {
    std::string_view line = take_line(rest);
    if (take(line, "#GOLLY")) {
      reading.set_rule(line);
      own_rule = {};
      continue;
    }
    if (take(line, "#RULE")) {
      if (!pattern.rule) reading.set_rule(own_rule = trimmed(line));
      continue;
    }
    const std::string_view key = take_word(line);
    if (key == "#L") {
      runs.read(line);
    } else if (key == "#D") {
      reading.add_comment(line);
    } else if (key == "#BOARD") {
      pattern.board = Pattern::Board{.width = reading.take_number(line, "the board's width", 1, max_side)};
      take(line, "x");
      pattern.board->height = reading.take_number(line, "the board's height", 1, max_side);
    } else if (key == "#WRAP") {
      wraps = reading.take_number(line, "whether it wraps", 0, 1) == 1;
    } else if (!key.empty() && !key.starts_with('#')) {
      reading.refuse(key, "each line of an MCell file begins with '#'", "a line of cells begins with #L");
    }
  }
  runs.finish();
  read_mcell_table(pattern, own_rule);
  // Under a rule such as 23/3, the states are only colours.
  if (!pattern.rule || std::ranges::count(own_rule, '/') == 1) renumber_states(pattern, [](int) { return 1; });
  if (!pattern.board) return;
  pattern.board->wraps = wraps;
  centre_on_board(pattern);
}

}  // namespace gridrule::pattern
