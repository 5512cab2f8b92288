// What the grammars of JSON and of the text spelling share.
#pragma once

#include <cstddef>
#include <tao/pegtl.hpp>

namespace gridrule::grammar {

namespace peg = tao::pegtl;

// Places are byte offsets, so PEGTL need not count lines.
using Input = peg::memory_input<peg::tracking_mode::lazy, peg::eol::lf, const char*>;

// A text in double quotes up to, but without, its closing quote. It stays on one line.
struct OpenQuote
    : peg::seq<peg::one<'"'>,
               peg::star<peg::sor<peg::seq<peg::one<'\\'>, peg::not_one<'\n'>>, peg::not_one<'"', '\n'>>>> {};

struct Match {
  std::size_t begin = 0;
  std::size_t end = 0;
};

// Matches `Rule`, and then calls `Method` of the parser's state with the Match.
template <class Rule, auto Method>
struct On : Rule {};

template <class Rule>
struct Action : peg::nothing<Rule> {};

template <class Rule, auto Method>
struct Action<On<Rule, Method>> {
  template <class Matched, class State>
  static void apply(const Matched& matched, State& state) {
    const auto begin = static_cast<std::size_t>(matched.begin() - matched.input().begin());
    (state.*Method)(Match{begin, begin + matched.size()});
  }
};

// Matches `Rule`, or else calls `Method`, which throws.
template <class Rule, auto Method>
struct Need : peg::sor<Rule, On<peg::success, Method>> {};

template <class Grammar, class State>
void parse(std::string_view text, State& state) {
  peg::parse<Grammar, Action>(Input(text.data(), text.data() + text.size(), ""), state);
}

}  // namespace gridrule::grammar
