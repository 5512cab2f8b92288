// Plaintext and Life 1.05, which draw each cell, and Life 1.06, which lists them.
#include <algorithm>

#include "dsl/pattern/reading.hpp"
#include "dsl/pattern/sketch.hpp"
#include "dsl/source/limits.hpp"

namespace gridrule::pattern {
namespace {

class Drawing {
 public:
  explicit Drawing(Reading& reading) : reading_(reading), sketch_(reading.max_memory) {}

  // Only live cells are put, since Life 1.05's blocks may overlap.
  void add_row(Cell first, std::string_view row) {
    for (std::size_t at = row.find_first_not_of('.'); at < row.size(); at = row.find_first_not_of('.', at + 1)) {
      if (row[at] != 'O' && row[at] != '*' && row[at] != 'o')
        reading_.refuse_character(row.substr(at), "a row of cells", "a dead cell is '.', and a live one 'O' or '*'");
      add_cell({first.x + static_cast<std::int64_t>(at), first.y}, row.substr(at, 1));
    }
  }

  void add_cell(Cell cell, std::string_view written) {
    reading_.note_state(1, written);
    sketch_.fill(cell, 1, 1);
  }

  void finish() { reading_.pattern.cells = sketch_.finish(); }

 private:
  Reading& reading_;
  Sketch sketch_;
};

void read_remark(Reading& reading, std::string_view text) {
  if (take(text, "Name:")) return reading.set_name(text);
  // The format has no place for a rule or a generation, so gridrule writes them in comments.
  std::string_view value = text;
  const auto is = [&](std::string_view key) {
    return take(value = text, key) && !trimmed(value).empty() && trimmed(value).find(' ') == std::string_view::npos;
  };
  if (is("Rule:")) {
    reading.set_rule(value);
  } else if (is("Gen=")) {
    reading.pattern.generation = reading.take_number(value, "the generation", 0, max_steps);
  } else {
    reading.add_comment(text);
  }
}

Cell take_cell(const Reading& reading, std::string_view& line) {
  return {reading.take_position(line, "an x"), reading.take_position(line, "a y")};
}

}  // namespace

void read_cells(Reading& reading) {
  Drawing drawing(reading);
  Box& frame = reading.pattern.frame;
  std::int64_t y = 0;
  std::optional<std::ptrdiff_t> indent;
  for (std::string_view rest = reading.input.text; !rest.empty();) {
    const std::string_view whole = take_line(rest);
    const std::string_view line = trimmed(whole);
    if (line.starts_with('!') || line.starts_with("#C")) {
      read_remark(reading, line.substr(line.starts_with('!') ? 1 : 2));
      // An empty line is a dead row, but not among the first comments.
      if (frame.empty()) y = 0;
      continue;
    }
    if (!line.empty()) {
      if (indent.value_or(line.data() - whole.data()) != line.data() - whole.data())
        reading.refuse(line, "this row is not indented as the first is", "write a dead cell as '.', not as a space");
      indent = line.data() - whole.data();
      drawing.add_row({0, y}, line);
      frame = {0, 0, std::max<std::int64_t>(frame.width, std::ssize(line)), y + 1};
    }
    ++y;
  }
  reading.pattern.declared = frame;
  drawing.finish();
}

void read_life(Reading& reading) {
  Drawing drawing(reading);
  Cell next;
  for (std::string_view rest = reading.input.text; !rest.empty();) {
    std::string_view line = trimmed(take_line(rest));
    if (line.empty() || take(line, "#Life")) continue;
    if (line == "#N") {
      reading.pattern.rule.reset();
    } else if (is_block_heading(line)) {
      line.remove_prefix(2);
      if (!line.empty()) next = take_cell(reading, line);
    } else if (const auto rule = rule_after("#R", line)) {
      reading.set_rule(*rule);
    } else if (line.starts_with('#')) {
      reading.add_hash_comment(line);
    } else if (line.find_first_of("+-0123456789") == 0) {
      std::string_view unread = line;
      drawing.add_cell(take_cell(reading, unread), line);
      reading.expect_end(unread);
    } else {
      drawing.add_row(next, line);
      ++next.y;
    }
  }
  reading.pattern.positioned = true;
  drawing.finish();
}

}  // namespace gridrule::pattern
