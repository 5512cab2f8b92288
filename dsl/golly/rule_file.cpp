#include "dsl/golly/rule_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <limits>

#include "dsl/golly/scanner.hpp"
#include "dsl/source/diagnostic.hpp"
#include "dsl/source/lines.hpp"
#include "dsl/source/text.hpp"
#include "dsl/syntax/data.hpp"

namespace gridrule::golly {
namespace {

constexpr std::int64_t any_number = std::numeric_limits<int>::max();

const Section* find_section(const RuleFile& file, std::initializer_list<std::string_view> kinds) {
  const auto found = std::ranges::find_if(
      file.sections, [&](const Section& section) { return std::ranges::find(kinds, section.kind) != kinds.end(); });
  return found != file.sections.end() ? &*found : nullptr;
}

const Section* find_section(const std::vector<RuleFile>& files, std::initializer_list<std::string_view> kinds) {
  for (const RuleFile& file : files) {
    if (const Section* section = find_section(file, kinds)) return section;
  }
  return nullptr;
}

// Words may follow the numbers. A line that has none, and a state that the rule lacks, are skipped, as Golly does.
void read_colour(const Span& line, std::vector<Automaton::State>& states) {
  std::vector<int> numbers;
  for (Scanner text(line); text.at_digit() && numbers.size() < 6; text.accept(","))
    numbers.push_back(static_cast<int>(text.number("a state or a part of a colour", 0, any_number)));
  if (numbers.empty()) return;
  const auto colour_at = [&](std::size_t first) {
    if (numbers.size() < first + 3 || std::max({numbers[first], numbers[first + 1], numbers[first + 2]}) > 255)
      refuse(line, "this is not a state and its colour");
    return Rgb{numbers[first], numbers[first + 1], numbers[first + 2]};
  };
  if (numbers.size() == 6) {
    colour_by_gradient(states, colour_at(0), colour_at(3));
  } else if (numbers[0] < std::ssize(states)) {
    states[numbers[0]].colour = colour_text(colour_at(1));
  }
}

void read_colours(const Section& section, Automaton& automaton) {
  for (const Span& line : section.lines) {
    if (Diagnostics().attempt([&] { read_colour(line, automaton.states); })) continue;
    automaton.warnings.push_back({line,
                                  "this is not a state and its colour, so it is skipped",
                                  "write the state, then red, green and blue from 0 to 255",
                                  {},
                                  Severity::warning});
  }
}

void read_names(const Section& section, std::vector<Automaton::State>& states) {
  for (const Span& line : section.lines) {
    Scanner text(line);
    if (!text.at_digit()) continue;
    const std::int64_t state = text.number("a state", 0, any_number);
    if (state < std::ssize(states)) states[state].meaning = written(text.rest());
  }
}

// Comments do not survive an export, so the states' names are here too.
std::string description_of(const Automaton& automaton) {
  std::vector<std::string> names;
  for (std::size_t state = 0; state < automaton.states.size(); ++state) {
    const std::string& meaning = automaton.states[state].meaning;
    if (!meaning.empty()) names.push_back(fmt::format("{} {}", state, meaning));
  }
  const std::string origin = fmt::format("From {}.rule.", automaton.name);
  return names.empty() ? origin : fmt::format("{} States: {}.", origin, fmt::join(names, "; "));
}

}  // namespace

bool RuleFile::has_transitions() const { return find_section(*this, {"@TABLE", "@TREE"}) != nullptr; }

RuleFile read_rule_file(const Span& text) {
  const std::filesystem::path path = text.source->name;
  RuleFile file{path.stem().string(), {text.source, text.begin, text.begin}};
  if (path.extension() == ".table" || path.extension() == ".tree")
    file.sections.push_back({path.extension() == ".table" ? "@TABLE" : "@TREE", file.start});
  std::optional<std::size_t> margin;
  for (Scanner rest(text); !rest.at_end();) {
    const Span line = Scanner(rest.take_until("\n")).take_until("#");
    if (line.begin == line.end) continue;
    if (written(line).starts_with('@')) {
      // A description may speak of @TABLE, further in than the headings are or with more words.
      const std::size_t indent = column_of(text.source->text, line.begin);
      if (indent <= margin.value_or(indent)) {
        Scanner words(line);
        std::string kind(written(words.take_until(" \t")));
        if (!margin) file.start = line;
        if (!margin && same_but_for_case(kind, "@RULE") && !words.at_end())
          file.name = written(words.take_until(" \t"));
        if ((kind == "@TABLE" || kind == "@TREE") && !words.at_end()) kind.clear();
        margin = margin.value_or(indent);
        file.sections.push_back({std::move(kind), line});
        continue;
      }
    }
    if (!file.sections.empty()) file.sections.back().lines.push_back(line);
  }
  return file;
}

Automaton automaton_of(const std::vector<RuleFile>& files) {
  const Section* rules = find_section(files, {"@TABLE", "@TREE"});
  if (rules == nullptr) {
    refuse(files.front().start, "this rule has no @TABLE and no @TREE",
           "one of those must begin a line, alone; colours or icons are no rule by themselves");
  }
  Transitions read = rules->kind == "@TABLE" ? read_table(*rules) : read_tree(*rules);
  Automaton automaton{.name = files.back().name, .warnings = std::move(read.warnings)};
  automaton.neighbourhood = std::move(read.neighbourhood);
  automaton.definitions.push_back(std::move(read.next));
  automaton.states.assign(read.states, {.changes = {{.into = "(next)"}}});
  colour_by_gradient(automaton.states, red, yellow);
  if (const Section* colours = find_section(files, {"@COLORS"})) read_colours(*colours, automaton);
  if (const Section* names = find_section(files, {"@NAMES"})) read_names(*names, automaton.states);
  automaton.description = description_of(automaton);
  return automaton;
}

}  // namespace gridrule::golly
