// Golly's .rule files. Everything here throws InputError.
#pragma once

#include <string>
#include <vector>

#include "dsl/golly/automaton.hpp"
#include "dsl/source/source.hpp"

namespace gridrule::golly {

struct Section {
  std::string kind;  // "@TABLE"
  Span heading;
  std::vector<Span> lines;  // Without comments, blank lines, and blanks at either end.
};

struct RuleFile {
  std::string name;
  Span start;
  std::vector<Section> sections;

  // A file may have only colours and names, for a rule that is in another.
  [[nodiscard]] bool has_transitions() const;
};

// An old .table or .tree file is that one section, without its heading.
RuleFile read_rule_file(const Span& text);
// Each section is taken from the first file that has it.
Automaton automaton_of(const std::vector<RuleFile>& files);

// What a @TABLE or a @TREE comes to.
struct Transitions {
  int states = 0;
  std::string neighbourhood;
  Automaton::Definition next;
  std::vector<Diagnostic> warnings;
};
Transitions read_table(const Section& section);
Transitions read_tree(const Section& section);

}  // namespace gridrule::golly
