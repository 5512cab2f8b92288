// The text of the help, the params and an error.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "dsl/source/text.hpp"
#include "runtime/terminal/panels.hpp"

namespace gridrule::terminal {
namespace {

constexpr ir::Colour red = 0xe5484d;
constexpr int key_columns = 10;
constexpr int help_columns = 35;

void add_wrapped(std::vector<Line>& lines, std::string_view text, int columns, const Style& style) {
  for (std::string& line : wrapped(text, columns)) lines.push_back({{std::move(line), style}});
}

Line help_entry(std::string_view keys, std::string_view about) {
  return {{padded(keys, key_columns), strong}, {padded(about, help_columns - key_columns)}};
}

std::vector<Line> help_entries(const Facts& facts, const Keymap& keymap) {
  std::vector<Line> entries;
  for (const KeyBinding& binding : keymap.bindings())
    entries.push_back(help_entry(fmt::format("{}", fmt::join(binding.keys, " ")), binding.about));
  const auto middle = entries.begin() + static_cast<std::ptrdiff_t>(Command::zoom_in);
  entries.insert(middle, {help_entry("click", facts.answers_clicks ? "click a cell" : "inspect a cell"),
                          help_entry("drag", "move, or paint")});
  entries.push_back(help_entry("wheel", "zoom"));
  entries.push_back(help_entry("r-click", "inspect a cell"));
  return entries;
}

std::string slider(const document::Param& param) {
  constexpr int notches = 16;
  if (!param.range || param.value.kind != Expr::Kind::number) return "";
  const auto [low, high] = *param.range;
  const double share = high > low ? std::clamp((param.value.number - low) / (high - low), 0.0, 1.0) : 0;
  std::string line;
  for (int notch = 0; notch <= notches; ++notch) line += notch == std::lround(share * notches) ? "●" : "─";
  return fmt::format("{}  {} to {}", line, number_text(low), number_text(high));
}

// From far enough along that the present one is in sight.
Line menu(const document::Param& param, int columns, bool is_chosen) {
  const std::string value = to_text(param.value);
  Line line;
  bool is_listed = false;
  for (const Expr& choice : param.choices) {
    const bool is_present = to_text(choice) == value;
    const std::string text = choice.kind == Expr::Kind::text ? choice.text : to_text(choice);
    line.push_back({(is_present ? "● " : "○ ") + text + "  ", is_present ? Style{.bold = is_chosen} : faint});
    while (is_present && line.size() > 1 && width_of(line) > columns) line.erase(line.begin());
    is_listed = is_listed || is_present;
  }
  if (!is_listed) line.insert(line.begin(), {"● " + value + "  ", {.bold = is_chosen}});
  for (Piece& piece : line) {
    piece.text = shortened(piece.text, columns);
    columns -= width_of(piece.text);
  }
  return line;
}

// An excerpt and its caret are the lines with a bar after the line number.
bool is_excerpt(std::string_view line) {
  const std::size_t bar = line.find_first_not_of(" 0123456789");
  return bar != std::string_view::npos && bar > 0 && line[bar] == '|';
}

// Both lines lose the same columns after the bar, if the caret would be out of sight.
void add_excerpt(std::vector<Line>& lines, const std::string& source, const std::string& caret, int columns) {
  const int lost = std::max(static_cast<int>(caret.find('^')) - columns * 3 / 4, 0);
  const std::size_t text = std::min(source.find('|') + 2, source.size());
  for (const std::string* line : {&source, &caret}) {
    Canvas part({columns - static_cast<int>(text), 1});
    part.write({-lost, 0}, line->substr(std::min(text, line->size())));
    std::string shown = part.row_text(0);
    shown.erase(shown.find_last_not_of(' ') + 1);
    lines.push_back({{line->substr(0, text), faint}, {shown, line == &caret ? Style{red, no_colour, true} : Style{}}});
  }
}

void add_diagnostic(std::vector<Line>& lines, const Diagnostic& diagnostic, int columns) {
  std::istringstream text(render(diagnostic));
  Style style = strong;
  for (std::string line, caret; std::getline(text, line); style = {}) {
    if (is_excerpt(line) && std::getline(text, caret)) {
      add_excerpt(lines, line, caret, columns);
    } else {
      add_wrapped(lines, line, columns, style);
    }
  }
}

}  // namespace

Dialog help_dialog(const Facts& facts, const Keymap& keymap, Size room) {
  Dialog dialog{{"Keys", strong}};
  const std::vector<Line> entries = help_entries(facts, keymap);
  const std::size_t abreast = room.columns >= 2 * help_columns ? 2 : 1;
  const int columns = std::min(static_cast<int>(abreast) * help_columns, room.columns);
  if (!keymap.world_keys().empty()) {
    add_wrapped(dialog.lines, fmt::format("The world's own keys: {}", fmt::join(keymap.world_keys(), " ")), columns,
                strong);
    dialog.lines.emplace_back();
  }
  for (std::size_t index = 0; index < keymap.button_keys().size(); ++index) {
    dialog.lines.push_back({{padded(keymap.button_keys()[index], key_columns), strong},
                            {shortened(facts.buttons[index], columns - key_columns)}});
  }
  if (!keymap.button_keys().empty()) dialog.lines.emplace_back();
  const std::size_t rows = (entries.size() + abreast - 1) / abreast;
  for (std::size_t row = 0; row < rows; ++row) {
    Line& line = dialog.lines.emplace_back(entries[row]);
    if (rows + row < entries.size()) line.insert(line.end(), entries[rows + row].begin(), entries[rows + row].end());
  }
  if (!facts.description.empty()) {
    dialog.lines.emplace_back();
    add_wrapped(dialog.lines, facts.description, columns, faint);
  }
  return dialog;
}

Dialog params_dialog(const Facts& facts, std::size_t chosen, const std::optional<std::string>& typed, Size room) {
  constexpr int value_columns = 12;
  const int columns = std::min(room.columns, 66);
  Dialog dialog{{"Params", strong}, {}, Dialog::Side::bottom};
  int name_columns = 0;
  for (const document::Param& param : facts.params)
    name_columns = std::clamp(width_of(param.name.text), name_columns, std::max(columns / 3, name_columns));
  // Half of the window at most, so that the world can be seen to answer.
  const std::size_t shown = std::min<std::size_t>(facts.params.size(), std::max(room.rows / 2, 1));
  const std::size_t first = std::min(chosen - std::min(chosen, shown / 2), facts.params.size() - shown);
  for (std::size_t index = first; index < first + shown; ++index) {
    const document::Param& param = facts.params[index];
    const bool is_chosen = index == chosen;
    Line line{{(is_chosen ? "› " : "  ") + padded(param.name.text, name_columns) + "  ", is_chosen ? strong : Style{}}};
    const int left = columns - width_of(line);
    if (is_chosen && typed) {
      line.insert(line.end(), {{*typed}, {" ", {.reverse = true}}});
    } else if (!param.choices.empty()) {
      std::ranges::copy(menu(param, left, is_chosen), std::back_inserter(line));
    } else {
      const std::string scale = slider(param);
      line.push_back(
          {padded(to_text(param.value), scale.empty() ? left : value_columns), is_chosen ? strong : Style{}});
      line.push_back({scale, is_chosen ? Style{} : faint});
    }
    dialog.lines.push_back(line);
  }
  dialog.lines.push_back({{padded("  " + facts.params[chosen].doc, columns), faint}});
  if (shown < facts.params.size()) dialog.title.text = fmt::format("Param {} of {}", chosen + 1, facts.params.size());
  return dialog;
}

Dialog trouble_dialog(const Scene& scene, Size room) {
  const bool in_file = !scene.mistakes.empty();
  Dialog dialog{{in_file ? "Not reloaded: this is the last good world" : "A rule failed: this is the last good step",
                 {red, no_colour, true}},
                {},
                Dialog::Side::bottom};
  for (const Diagnostic& mistake : scene.mistakes) {
    if (!dialog.lines.empty()) dialog.lines.emplace_back();
    add_diagnostic(dialog.lines, mistake, room.columns);
  }
  if (!in_file && scene.failure) add_diagnostic(dialog.lines, *scene.failure, room.columns);
  return dialog;
}

}  // namespace gridrule::terminal
