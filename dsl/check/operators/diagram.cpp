#include "dsl/check/operators/diagram.hpp"

#include <algorithm>

#include "dsl/ir/random.hpp"
#include "dsl/source/diagnostic.hpp"

namespace gridrule::check {
namespace {

// Counted in runs and in entries of the tables: a few seconds, and a few hundred megabytes.
constexpr std::size_t most_work = 30'000'000;
constexpr std::size_t work_for_a_node = 6;

}  // namespace

Diagrams::Diagrams(int states, Span whole)
    : states_(states), whole_(std::move(whole)), runs_(answer(states)), always_answers_(answer(states), true) {
  always_answers_[no_answer] = false;
}

std::size_t Diagrams::HashRuns::operator()(const Runs& runs) const {
  std::uint64_t hash = 0;
  for (const Run run : runs) hash = ir::scramble(hash + std::uint64_t{run.child} * max_species + run.end);
  return static_cast<std::size_t>(hash);
}

void Diagrams::spend(std::size_t work) {
  work_ += work;
  if (work_ > most_work) {
    refuse(whole_, "this table tells too many cases apart",
           "use fewer rows or states; a variable that a row uses twice makes a row for each of its states");
  }
}

void Diagrams::extend(Runs& runs, Run run) {
  if (!runs.empty() && runs.back().child == run.child) runs.pop_back();
  runs.push_back(run);
}

Diagrams::Node Diagrams::intern(Runs runs) {
  spend(work_for_a_node + runs.size());
  if (runs.size() == 1 && runs[0].child == no_answer) return no_answer;
  const auto [entry, is_new] = known_.try_emplace(std::move(runs), static_cast<Node>(runs_.size()));
  if (is_new) {
    runs_.push_back(&entry->first);
    always_answers_.push_back(std::ranges::all_of(entry->first, [&](Run run) { return always_answers_[run.child]; }));
  }
  return entry->second;
}

Diagrams::Node Diagrams::test(std::span<const Node> children) {
  Runs runs;
  for (int state = 0; state < states_; ++state) extend(runs, {state + 1, children[state]});
  return intern(std::move(runs));
}

Diagrams::Node Diagrams::require(const States& wanted, Node rest) {
  Runs runs;
  for (int state = 1; state <= states_; ++state) {
    if (state == states_ || wanted[state] != wanted[state - 1])
      extend(runs, {state, wanted[state - 1] ? rest : no_answer});
  }
  return intern(std::move(runs));
}

Diagrams::Node Diagrams::require_in_any_order(const std::vector<States>& wanted, Node rest) {
  // By which of the sets are still to be matched. Equal sets are matched in order, so most entries are never made.
  std::map<std::size_t, Node> made{{0, rest}};
  const auto matching = [&](const auto& self, std::size_t left) -> Node {
    if (const auto known = made.find(left); known != made.end()) return known->second;
    std::vector<States> tried;
    std::vector<Node> choices;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      if ((left >> i & 1) == 0 || std::ranges::find(tried, wanted[i]) != tried.end()) continue;
      tried.push_back(wanted[i]);
      choices.push_back(require(wanted[i], self(self, left ^ std::size_t{1} << i)));
    }
    return made[left] = first_of(choices);
  };
  return matching(matching, (std::size_t{1} << wanted.size()) - 1);
}

Diagrams::Node Diagrams::first_of(Node a, Node b) {
  if (a == no_answer) return b;
  if (b == no_answer || a == b || always_answers_[a]) return a;
  const std::uint64_t key = std::uint64_t{a} << 32 | b;
  if (const auto known = merged_.find(key); known != merged_.end()) return known->second;
  Runs runs;
  auto first = runs_[a]->begin();
  auto second = runs_[b]->begin();
  for (int end = 0; end < states_;) {
    end = std::min(first->end, second->end);
    extend(runs, {end, first_of(first->child, second->child)});
    if (first->end == end) ++first;
    if (second->end == end) ++second;
  }
  return merged_[key] = intern(std::move(runs));
}

// By halves, so that a long table does not copy its widest nodes for each row.
Diagrams::Node Diagrams::first_of(std::span<const Node> nodes) {
  if (nodes.size() <= 1) return nodes.empty() ? no_answer : nodes[0];
  const Node early = first_of(nodes.first(nodes.size() / 2));
  return first_of(early, first_of(nodes.subspan(nodes.size() / 2)));
}

std::vector<ir::Table> Diagrams::tables(Node root, ir::Word first_answer) {
  std::vector<ir::Table> tables;
  for (std::vector<Node> level{root}; !level.empty();) {
    spend(level.size() * states_);
    std::vector<ir::Word>& entries = tables.emplace_back().entries;
    std::vector<Node> below;
    std::unordered_map<Node, ir::Word> starts;
    const auto entry_for = [&](Node child) {
      if (runs_[child] == nullptr) return first_answer + (child - answer(0));
      const auto [start, is_new] = starts.try_emplace(child, std::ssize(below) * states_);
      if (is_new) below.push_back(child);
      return start->second;
    };
    for (const Node node : level) {
      const std::size_t start = entries.size();
      for (const Run run : *runs_[node]) entries.resize(start + run.end, entry_for(run.child));
    }
    level = std::move(below);
  }
  return tables;
}

}  // namespace gridrule::check
