// Functions from a row of states to a state, as decision diagrams that test each cell once, in order.
#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "dsl/ir/function.hpp"
#include "dsl/source/limits.hpp"
#include "dsl/source/source.hpp"

namespace gridrule::check {

using States = std::bitset<max_species>;

// Equal functions are equal nodes. Everything here refuses `whole` if the work grows too large.
class Diagrams {
 public:
  using Node = std::uint32_t;
  static constexpr Node no_answer = 0;

  Diagrams(int states, Span whole);

  static Node answer(int state) { return static_cast<Node>(state) + 1; }
  // Tests one more cell, before those that the children test. There is a child for each state.
  Node test(std::span<const Node> children);
  // `rest`, if the cell's state is wanted.
  Node require(const States& wanted, Node rest);
  // The same for as many cells as there are sets, which may match them in any order.
  Node require_in_any_order(const std::vector<States>& wanted, Node rest);
  // The answer of the first that has one.
  Node first_of(std::span<const Node> nodes);

  // A table for each cell, of a root that always has an answer. Its index is the cell's state plus the entry from the
  // table before; the last one holds the answer plus `first_answer`.
  std::vector<ir::Table> tables(Node root, ir::Word first_answer);

 private:
  // The states from the end of the run before, up to but without `end`, lead to `child`.
  struct Run {
    int end = 0;
    Node child = no_answer;

    bool operator==(const Run&) const = default;
  };
  using Runs = std::vector<Run>;
  struct HashRuns {
    std::size_t operator()(const Runs& runs) const;
  };

  static void extend(Runs& runs, Run run);
  Node intern(Runs runs);
  Node first_of(Node a, Node b);
  void spend(std::size_t work);

  int states_;
  Span whole_;
  std::size_t work_ = 0;
  std::unordered_map<Runs, Node, HashRuns> known_;
  std::vector<const Runs*> runs_;  // By node; null for an answer, or the lack of one.
  std::vector<bool> always_answers_;
  std::unordered_map<std::uint64_t, Node> merged_;
};

}  // namespace gridrule::check
