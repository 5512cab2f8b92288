// The @TABLE of a .rule file.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

#include "dsl/golly/rule_file.hpp"
#include "dsl/golly/scanner.hpp"
#include "dsl/source/diagnostic.hpp"
#include "dsl/source/limits.hpp"
#include "dsl/source/text.hpp"
#include "dsl/syntax/data.hpp"
#include "dsl/syntax/words.hpp"

namespace gridrule::golly {
namespace {

struct Neighbourhood {
  std::string name;
  std::string in_the_language;
  std::vector<std::string> cells;
  std::vector<std::string> symmetries;
};

const std::vector<Neighbourhood>& neighbourhoods() {
  static const std::vector<Neighbourhood> all{
      {"vonNeumann",
       "von-neumann",
       {"here", "n", "e", "s", "w"},
       {"none", "permute", "rotate4", "rotate4reflect", "reflect_horizontal"}},
      {"Moore",
       "",
       {"here", "n", "ne", "e", "se", "s", "sw", "w", "nw"},
       {"none", "permute", "rotate4", "rotate4reflect", "reflect_horizontal", "rotate8", "rotate8reflect"}},
      {"hexagonal",
       "hex",
       {"here", "n", "e", "se", "s", "w", "nw"},
       {"none", "permute", "rotate2", "rotate3", "rotate6", "rotate6reflect"}},
      {"oneDimensional", "[w, e]", {"here", "w", "e"}, {"none", "permute", "reflect"}},
  };
  return all;
}

std::size_t read_choice(const Span& word, std::string_view what, const std::vector<std::string>& choices) {
  const auto is_it = [&](const std::string& choice) { return same_but_for_case(choice, written(word)); };
  const auto found = std::ranges::find_if(choices, is_it);
  if (found == choices.end()) {
    refuse(word, fmt::format("{} is not {}", in_quotes(written(word)), what),
           fmt::format("write one of: {}", fmt::join(choices, ", ")));
  }
  return static_cast<std::size_t>(found - choices.begin());
}

class TableReader {
 public:
  Transitions read(const Section& section) {
    for (const Span& line : section.lines) read_line(Scanner(line));
    require_head(section.heading);
    std::vector<std::string> declared;
    for (const auto& [spelling, versions] : variables_) {
      for (const Variable& variable : versions) {
        if (variable.is_used) declared.push_back(fmt::format("{} {}", variable.name, list_text(variable.states)));
      }
    }
    const std::string body = fmt::format("(by-table [{}]\n  [{}] \"{}\"{})", filled(declared, "           "),
                                         fmt::join(neighbourhood_->cells, " "), symmetry(), rows_);
    return {states_,
            neighbourhood_->in_the_language,
            {"Each row is the states of the cells listed, then the next state. The first row to match is taken.",
             "(next)", body},
            warnings_};
  }

 private:
  struct Variable {
    std::string name;  // In the language.
    std::vector<int> states;
    bool is_used = false;
  };
  // A variable, or else states.
  struct Entry {
    Span span;
    Variable* variable = nullptr;
    std::vector<int> states;
  };

  static std::string list_text(const std::vector<int>& states) { return fmt::format("[{}]", fmt::join(states, " ")); }

  void require_head(const Span& where) const {
    if (states_ == 0 || neighbourhood_ == nullptr || !symmetry_.source)
      refuse(where, "a table begins with n_states:, neighborhood: and symmetries:", "give all three first");
  }

  [[nodiscard]] std::string symmetry() const {
    const std::vector<std::string>& names = neighbourhood_->symmetries;
    const std::string& name = names[read_choice(symmetry_, "a symmetry of this neighbourhood", names)];
    return name == "reflect_horizontal" ? "reflect" : name;
  }

  void read_line(Scanner text) {
    // Any words may follow a row, so only the first tells what a line is.
    Scanner rest = text;
    const std::string first = lower_case(written(rest.take_until(",: \t")));
    if (rest.peek() == ':' && !text.at_digit()) return read_setting(text);
    require_head(text.rest());
    if (first == "var" && rest.peek() != ',') return read_variable(rest);
    read_row(text);
  }

  void read_setting(Scanner& text) {
    const Span key = text.take_until(":");
    text.take();
    if (!rows_.empty() || !variables_.empty())
      refuse(key, "this comes too late", "a table has one head, before its variables and rows");
    const std::size_t setting = read_choice(key, "a setting of a table", {"n_states", "neighborhood", "symmetries"});
    if (setting == 0) {
      states_ = static_cast<int>(text.number("the number of states", 2, max_species));
    } else if (setting == 1) {
      std::vector<std::string> names;
      std::ranges::transform(neighbourhoods(), std::back_inserter(names), &Neighbourhood::name);
      neighbourhood_ = &neighbourhoods()[read_choice(text.rest(), "a supported neighbourhood", names)];
    } else {
      symmetry_ = text.rest();
    }
  }

  // Golly lets a variable have any name, and be declared again.
  std::string free_name(const std::string& spelling) {
    const bool is_plain = is_name(spelling) && spelling != "any";
    std::string name = is_plain ? spelling : "";
    while (name.empty() || !names_.insert(name).second)
      name = fmt::format("{}-{}", is_plain ? spelling : "var", ++renamed_);
    return name;
  }

  void read_variable(Scanner& text) {
    const Span name = text.take_until("={ \t");
    if (name.begin == name.end) text.refuse_next("the variable's name", "write var a={0,1}");
    // To Golly, all of the punctuation is as good as a blank.
    std::vector<int> states;
    do {
      while (text.accept("=") || text.accept("{") || text.accept(",")) continue;
      read_states(text, states);
      while (text.accept("}") || text.accept(",")) continue;
    } while (!text.at_end());
    const std::string spelling(written(name));
    variables_[spelling].push_back({free_name(spelling), std::move(states)});
  }

  // Up to a closing brace, each once.
  void read_states(Scanner& text, std::vector<int>& states) {
    do {
      const Entry entry = entry_of(text.take_until(", \t}"));
      for (const int state : entry.variable != nullptr ? entry.variable->states : entry.states) {
        if (std::ranges::find(states, state) == states.end()) states.push_back(state);
      }
      while (text.accept(",")) continue;
    } while (!text.at_end() && text.peek() != '}' && text.peek() != '{');
  }

  Entry entry_of(const Span& word) {
    if (const auto found = variables_.find(written(word)); found != variables_.end())
      return {word, &found->second.back()};
    Scanner text(word);
    if (!text.at_end() && written(word).find_first_not_of("0123456789") != std::string_view::npos) {
      refuse(word, fmt::format("there is no variable {}", in_quotes(written(word))),
             "declare it on an earlier line, as in var a={0,1}");
    }
    return {word, nullptr, {static_cast<int>(text.number("a state", 0, states_ - 1))}};
  }

  // No more than a row has. Golly takes no notice of what follows them.
  std::vector<Entry> read_entries(Scanner& text) {
    constexpr std::string_view digits = "0123456789";
    const std::size_t wanted = neighbourhood_->cells.size() + 1;
    const std::size_t leading = written(text.rest()).find_first_not_of(digits);
    const bool has_bare_digits = leading >= wanted && !variables_.contains(written(Scanner(text).take_until(", \t")));
    std::vector<Entry> entries;
    while (!text.at_end() && entries.size() < wanted) {
      const bool is_last = entries.size() + 1 == wanted;
      const Span start = text.here();
      const std::string_view word = written(Scanner(text).take_until(is_last ? ",; \t" : ", \t"));
      if (text.accept("{")) {
        read_states(text, entries.emplace_back(Entry{start}).states);
        text.expect("}", "'}'");
      } else if (is_last && text.at_digit() && !has_bare_digits && !variables_.contains(word)) {
        entries.push_back(entry_of(text.take(std::min(word.find_first_not_of(digits), word.size()))));
      } else {
        entries.push_back(entry_of(text.take(has_bare_digits ? 1 : word.size())));
      }
      while (text.accept(",")) continue;
    }
    const bool has_more = text.at_digit() || variables_.contains(written(Scanner(text).take_until(", \t")));
    if (has_more && warnings_.empty()) {
      warnings_.push_back({text.rest(),
                           fmt::format("a row has {} entries, and any more are ignored, as in Golly", wanted),
                           "is the table's neighborhood the right one?",
                           {},
                           Severity::warning});
    }
    return entries;
  }

  void read_row(Scanner& text) {
    const Span line = text.rest();
    const std::vector<Entry> entries = read_entries(text);
    if (entries.size() != neighbourhood_->cells.size() + 1) {
      refuse(line, fmt::format("this row has {} entries, not {}", entries.size(), neighbourhood_->cells.size() + 1),
             fmt::format("write the states of {}, then the next state", fmt::join(neighbourhood_->cells, ",")));
    }
    std::vector<std::string> words;
    for (const Entry& entry : entries) {
      Variable* variable = entry.variable;
      const bool is_bound = variable != nullptr && std::ranges::count(entries, variable, &Entry::variable) > 1;
      const std::vector<int>& states = variable != nullptr ? variable->states : entry.states;
      if (!is_bound && states.size() > 1 && &entry == &entries.back())
        refuse(entry.span, "the next state must be one state", "write a state, or a variable that the row has used");
      if (!is_bound && std::ssize(states) == states_) {
        words.emplace_back("any");
      } else if (variable != nullptr) {
        variable->is_used = true;
        words.push_back(variable->name);
      } else {
        words.push_back(states.size() == 1 ? std::to_string(states[0]) : list_text(states));
      }
    }
    rows_ += fmt::format("\n  [{}  {}]", fmt::join(words.begin(), words.end() - 1, " "), words.back());
  }

  int states_ = 0;
  const Neighbourhood* neighbourhood_ = nullptr;
  Span symmetry_;
  // Golly goes through the values of a row's variables in the order of their names.
  std::map<std::string, std::vector<Variable>, std::less<>> variables_;
  std::set<std::string> names_;
  int renamed_ = 0;
  std::string rows_;
  std::vector<Diagnostic> warnings_;
};

}  // namespace

Transitions read_table(const Section& section) { return TableReader().read(section); }

}  // namespace gridrule::golly
