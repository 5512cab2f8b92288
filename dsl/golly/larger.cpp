#include "dsl/golly/larger.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <string_view>

#include "dsl/golly/scanner.hpp"
#include "dsl/source/diagnostic.hpp"
#include "dsl/source/limits.hpp"
#include "dsl/source/text.hpp"
#include "dsl/syntax/data.hpp"

namespace gridrule::golly {
namespace {

constexpr std::int64_t largest_range = 500;
constexpr std::int64_t largest_count = 1'000'000'000;
constexpr auto larger_examples = "such rules look like R5,C0,M1,S34..58,B34..45,NM or R5,C2,S33-57,B34-45";

// In these, {0} stands for the range.
struct Outline {
  char letter = 0;
  std::int64_t (*total)(std::int64_t range) = nullptr;  // Of its cells' weights.
  std::string_view cells;                               // A list of directions;
  std::string_view weight;                              // or what each `way` in the square counts for.
};

template <int Rays>
std::int64_t cells_on_rays(std::int64_t range) {
  return Rays * range;
}

// For a shape whose rings grow evenly, with so many cells in the first.
template <int First>
std::int64_t cells_in_rings(std::int64_t range) {
  return First * range * (range + 1) / 2;
}

// Within the range, or with `Halves` 1 half a cell more.
template <int Halves>
std::int64_t cells_in_circle(std::int64_t range) {
  std::int64_t quarter = 0;
  for (std::int64_t y = 0; y <= range; ++y)
    quarter += static_cast<std::int64_t>(std::sqrt(static_cast<double>(range * (range + Halves) - y * y)));
  return 4 * quarter;
}

std::int64_t gaussian_total(std::int64_t range) { return (range + 1) * (range + 1) * (range + 1) * (range + 1); }

constexpr auto shapes = std::to_array<Outline>({
    {'m', cells_in_rings<8>, "(moore {0})"},
    {'n', cells_in_rings<4>, "(von-neumann {0})"},
    {'c', cells_in_circle<1>, "(disc {0}.5)"},
    {'2', cells_in_circle<0>, "(disc {0})"},
    {'+', cells_on_rays<4>, "(join (ray n {0}) (ray e {0}) (ray s {0}) (ray w {0}))"},
    {'x', cells_on_rays<4>, "(join (ray ne {0}) (ray se {0}) (ray sw {0}) (ray nw {0}))"},
    {'*', cells_on_rays<8>,
     "(join (ray n {0}) (ray ne {0}) (ray e {0}) (ray se {0})\n      (ray s {0}) (ray sw {0}) (ray w {0}) (ray nw "
     "{0}))"},
    {'a', cells_on_rays<6>, "(join (ray n {0}) (ray e {0}) (ray se {0}) (ray s {0}) (ray w {0}) (ray nw {0}))"},
    {'3', cells_on_rays<3>, "(join (ray n {0}) (ray se {0}) (ray w {0}))"},
    {'h', cells_in_rings<6>, "", "(if (<= (abs (- (dx way) (dy way))) {0}) 1 0)"},
    {'#', cells_on_rays<8>, "", "(if (or (= (abs (dx way)) 1) (= (abs (dy way)) 1)) 1 0)"},
    {'b', cells_in_rings<4>, "", "(mod (+ (dx way) (dy way)) 2)"},
    {'d', cells_in_rings<4>, "", "(mod (+ (dx way) (dy way) 1) 2)"},
    {'g', gaussian_total, "", "(* (- (+ {0} 1) (abs (dx way))) (- (+ {0} 1) (abs (dy way))))"},
});

std::string hrot_text(const Counts& counts) {
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [lo, hi] : counts) parts.push_back(lo == hi ? std::to_string(lo) : fmt::format("{}-{}", lo, hi));
  return fmt::format("{}", fmt::join(parts, ","));
}

bool has_count(const Counts& counts, std::int64_t count) {
  return std::ranges::any_of(counts, [&](const auto& range) { return range.first <= count && count <= range.second; });
}

// Those from 0 to `most` that are not among them. Any above `most` stay.
Counts other_counts(const Counts& counts, std::int64_t most) {
  Counts others;
  std::int64_t next = 0;
  for (const auto& [lo, hi] : tidied(counts)) {
    others.emplace_back(next, std::min(lo - 1, most));
    others.emplace_back(std::max(lo, most + 1), hi);
    next = hi + 1;
  }
  others.emplace_back(next, most);
  return tidied(others);
}

// The same counts of dead cells.
Counts mirrored(const Counts& counts, std::int64_t most) {
  Counts images;
  for (const auto& [lo, hi] : counts) images.emplace_back(std::max<std::int64_t>(most - hi, 0), most - lo);
  return tidied(images);
}

class Larger {
 public:
  explicit Larger(const Span& rule) : text_(rule) {}

  Automaton read() {
    if (text_.accept("r")) {
      read_lettered();
    } else {
      read_evans();
    }
    text_.expect_end(larger_examples);
    return finish();
  }

 private:
  void expect_part(std::string_view letter, std::string_view what) {
    text_.expect(",", fmt::format("',' and {}", what), larger_examples);
    if (!letter.empty()) text_.expect(letter, what, larger_examples);
  }

  std::int64_t read_count() { return text_.number("a count", 0, largest_count); }

  void read_evans() {
    range_ = text_.number("the range", 1, largest_range);
    for (Counts* counts : {&born_, &survives_}) {
      expect_part("", "the least count");
      const std::int64_t least = read_count();
      expect_part("", "the greatest count");
      counts->emplace_back(least, text_.number("the greatest count", least, largest_count));
    }
    middle_ = 1;
  }

  // Takes the comma before the next part too.
  Counts read_counts() {
    Counts counts;
    do {
      if (!text_.at_digit()) break;
      const Span first = text_.rest();
      const std::int64_t least = read_count();
      counts.emplace_back(least, text_.accept("..") || text_.accept("-") ? read_count() : least);
      if (counts.back().second < least) {
        refuse({first.source, first.begin, text_.rest().begin}, "these counts run backwards", "put the least first");
      }
    } while (text_.accept(","));
    if (counts.empty()) text_.accept(",");
    return counts;
  }

  void read_lettered() {
    range_ = text_.number("the range", 1, largest_range);
    expect_part("c", "C with the number of states");
    states_ = std::max(2, static_cast<int>(text_.number("the number of states", 0, max_species)));
    expect_part("", "S with the counts for survival");
    if (text_.accept("m")) {
      middle_ = text_.number("M", 0, 1);
      expect_part("", "S with the counts for survival");
    }
    text_.expect("s", "S with the counts for survival", larger_examples);
    survives_ = read_counts();
    text_.expect("b", "B with the counts for birth", larger_examples);
    born_ = read_counts();
    if (text_.accept("n")) read_neighbourhood();
  }

  void read_neighbourhood() {
    const Span named = text_.rest();
    const char letter = text_.peek();
    if (letter == 'w' || letter == '@') {
      text_.take();
      letter == 'w' ? read_weights() : read_custom();
      text_.accept("h");  // It changes only how the cells are drawn.
    } else if (letter != 'l') {
      shape_ = std::ranges::find(shapes, letter, &Outline::letter);
      if (shape_ == shapes.end()) text_.refuse_next("a neighbourhood", "write one of M N C 2 + X * # B D H A 3 G W @");
      text_.take();
      if (letter == 'g') own_weight_ = (range_ + 1) * (range_ + 1);
    }
    if (text_.peek() == 'l') refuse_feature(text_.here(), "triangular neighbourhoods");
    neighbourhood_ = lower_case(written(named));
    neighbourhood_[0] = static_cast<char>(std::toupper(neighbourhood_[0]));
    if (neighbourhood_.size() > 1 && neighbourhood_.back() == 'h') neighbourhood_.back() = 'H';
  }

  // There must be `count` of them, or with `may_double` twice as many.
  std::vector<int> read_hex_digits(std::size_t count, bool may_double) {
    constexpr std::string_view digits = "0123456789abcdef";
    const Span all = text_.rest();
    std::vector<int> values;
    for (; digits.find(text_.peek()) != std::string_view::npos; text_.take())
      values.push_back(static_cast<int>(digits.find(text_.peek())));
    if (values.size() != count && !(may_double && values.size() == 2 * count)) {
      refuse(all, fmt::format("expected {} hexadecimal digits here, not {}", count, values.size()),
             may_double ? "write one for each cell of the square, or two for each" : "");
    }
    return values;
  }

  [[nodiscard]] std::size_t square() const { return static_cast<std::size_t>((2 * range_ + 1) * (2 * range_ + 1)); }

  void read_weights() {
    const std::vector<int> digits = read_hex_digits(square(), true);
    const bool wide = digits.size() > square();
    const int sign = wide ? 128 : 8;
    for (std::size_t i = 0; i < square(); ++i) {
      const int value = wide ? 16 * digits[2 * i] + digits[2 * i + 1] : digits[i];
      weights_.push_back(value < sign ? value : sign - value);
    }
    own_weight_ = weights_[square() / 2];
    if (text_.accept(",")) state_weights_ = read_hex_digits(states_, false);
  }

  void read_custom() {
    for (const int digit : read_hex_digits(square() / 4, false)) {
      for (int bit = 3; bit >= 0; --bit) weights_.push_back(digit >> bit & 1);
    }
    weights_.insert(weights_.begin() + std::ssize(weights_) / 2, 0);
  }

  // A list of weights has one for the middle cell, so M adds nothing to it.
  [[nodiscard]] std::int64_t middle_count() const { return neighbourhood_[0] == 'W' ? 0 : middle_.value_or(0); }

  // What a full neighbourhood counts for, without M. Negative weights are left out, as they are in Golly.
  [[nodiscard]] std::int64_t greatest_count() const {
    if (weights_.empty()) return shape_->total(range_);
    std::int64_t total = 0;
    for (const int weight : weights_) total += std::max(weight, 0);
    return total * (state_weights_.empty() ? 1 : *std::ranges::max_element(state_weights_));
  }

  [[nodiscard]] std::string name() const {
    const int states = states_ == 2 && middle_ ? 0 : states_;
    if (middle_ && born_.size() == 1 && survives_.size() == 1) {
      return fmt::format("R{},C{},M{},S{}..{},B{}..{},N{}", range_, states, *middle_, survives_[0].first,
                         survives_[0].second, born_[0].first, born_[0].second, neighbourhood_);
    }
    Counts others = survives_;
    for (auto& [lo, hi] : others) {
      lo = std::max<std::int64_t>(lo - middle_count(), 0);
      hi -= middle_count();
    }
    return fmt::format("R{},C{},S{},B{}{}", range_, states_, hrot_text(tidied(others)), hrot_text(tidied(born_)),
                       neighbourhood_ == "M" ? "" : ",N" + neighbourhood_);
  }

  [[nodiscard]] std::string listed_weight() const {
    const std::int64_t side = 2 * range_ + 1;
    std::vector<std::string> lines;
    for (auto row = weights_.begin(); row != weights_.end(); row += side)
      lines.push_back(fmt::format("{}", fmt::join(row, row + side, " ")));
    return fmt::format("(at [{0}]\n    (+ (* {1} (+ (dy way) {2})) (dx way) {2}))", fmt::join(lines, "\n     "), side,
                       range_);
  }

  // Gives the expression for the neighbours' count.
  std::string define_count(Automaton& automaton) const {
    const std::string alive = species_name(1, states_);
    const bool is_weighed = !weights_.empty() || shape_->cells.empty();
    automaton.neighbourhood = fmt::format(fmt::runtime(is_weighed ? shapes[0].cells : shape_->cells), range_);
    if (!is_weighed) return fmt::format("(count {})", alive);

    std::string worth = fmt::format("(if (= (look way) {}) 1 0)", alive);
    if (!state_weights_.empty()) {
      std::vector<std::string> clauses;
      for (int state = 1; state < states_; ++state)
        clauses.push_back(fmt::format("(= (look way) {}) {}", species_name(state, states_), state_weights_[state]));
      worth = fmt::format("(cond {} {})", filled(clauses, "      "), state_weights_[0]);
    }
    automaton.definitions = {
        {"What a neighbour's place counts for, and what its state does.", "(weight way)",
         weights_.empty() ? fmt::format(fmt::runtime(shape_->weight), range_) : listed_weight()},
        {"", "(worth way)", worth},
        {"", "(score)", "(sum (collect [way (neighbours)] (* (weight way) (worth way))))"},
    };
    return "(score)";
  }

  void define_states(Automaton& automaton) const {
    const auto states = [&](const Counts& born, const Counts& survives) {
      return ageing_states(states_, is_among("live", tidied(born)), is_among("live", tidied(survives)));
    };
    if (!has_count(born_, 0) || states_ > 2) {
      automaton.births_from_nothing = has_count(born_, 0);
      automaton.states = states(born_, survives_);
      return;
    }
    const std::int64_t most = greatest_count();
    const Counts unborn = other_counts(born_, most);
    const Counts dying = other_counts(survives_, most);
    if (has_count(survives_, most)) {
      Counts survives = mirrored(unborn, most);
      if (middle_count() == 1 && has_count(survives_, most + 1)) survives.emplace_back(most + 1, most + 1);
      automaton.inversion = Inversion::always;
      automaton.states = states(mirrored(dying, most), survives);
    } else {
      automaton.inversion = Inversion::at_odd_steps;
      automaton.states =
          alternating_states(states(unborn, dying), states(mirrored(survives_, most), mirrored(born_, most)));
    }
  }

  [[nodiscard]] Automaton finish() const {
    Automaton automaton{.name = name(),
                        .description = "Cells are born, and survive, by the live cells over a wide neighbourhood.",
                        .least_side = 2 * range_};
    const std::string count = define_count(automaton);
    define_states(automaton);
    if (states_ > 2) colour_by_gradient(automaton.states, yellow, red);
    for (int state = 0; state < 2; ++state) {
      const int worth = state_weights_.empty() ? state : state_weights_[state];
      const std::int64_t own = own_weight_ * worth + middle_count() * state;
      automaton.states[state].live = own == 0 ? count : fmt::format("(+ {} {})  ; itself included", count, own);
    }
    return automaton;
  }

  Scanner text_;
  std::int64_t range_ = 1;
  int states_ = 2;
  std::optional<std::int64_t> middle_;  // HROT has none.
  Counts born_;
  Counts survives_;
  std::string neighbourhood_ = "M";
  decltype(shapes)::const_iterator shape_ = shapes.begin();
  std::vector<int> weights_;  // Of the square, row by row, if the rule lists them.
  std::vector<int> state_weights_;
  std::int64_t own_weight_ = 0;
};

}  // namespace

Automaton read_larger(const Span& rule) { return Larger(rule).read(); }

}  // namespace gridrule::golly
