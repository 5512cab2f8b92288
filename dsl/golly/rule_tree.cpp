// The @TREE of a .rule file.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iterator>

#include "dsl/golly/rule_file.hpp"
#include "dsl/golly/scanner.hpp"
#include "dsl/source/diagnostic.hpp"
#include "dsl/source/limits.hpp"
#include "dsl/syntax/data.hpp"

namespace gridrule::golly {
namespace {

struct Head {
  std::int64_t states = 0;
  std::int64_t neighbours = 0;
  std::int64_t nodes = 0;
};

void read_setting(Scanner& text, Head& head) {
  const Span line = text.rest();
  const auto is = [&](std::string_view key) {
    if (!text.accept(key)) return false;
    text.expect("=", "'='");
    return true;
  };
  if (is("num_states")) {
    head.states = text.number("the number of states", 2, max_species);
  } else if (is("num_nodes")) {
    head.nodes = text.number("the number of nodes", 1, max_nodes);
  } else if (is("num_neighbors")) {
    head.neighbours = text.number("the number of neighbours", 4, 8);
    if (head.neighbours % 4 != 0) refuse(line, "a tree has 4 neighbours or 8");
  } else {
    text.refuse_next("num_states=, num_neighbors=, num_nodes= or a node");
  }
}

// `depths` has those of the nodes before it.
std::vector<std::int64_t> read_node(Scanner text, const Head& head, const std::vector<std::int64_t>& depths) {
  const std::int64_t depth = text.number("a node's depth", 1, depths.empty() ? 1 : head.neighbours + 1);
  std::vector<std::int64_t> numbers{depth};
  for (std::int64_t state = 0; state < head.states; ++state) {
    const Span entry = text.rest();
    numbers.push_back(depth == 1 ? text.number("a state", 0, head.states - 1)
                                 : text.number("the number of an earlier node", 0, std::ssize(depths) - 1));
    if (depth > 1 && depths[numbers.back()] != depth - 1) {
      refuse(Scanner(entry).take_until(" \t"),
             fmt::format("node {} has depth {}, not {}", numbers.back(), depths[numbers.back()], depth - 1),
             "nodes are numbered from 0; is a line missing?");
    }
  }
  text.expect_end(fmt::format("a node is its depth and {} entries", head.states));
  return numbers;
}

}  // namespace

Transitions read_tree(const Section& section) {
  Head head;
  auto line = section.lines.begin();
  for (; line != section.lines.end(); ++line) {
    Scanner text(*line);
    if (text.at_digit()) break;
    read_setting(text, head);
  }
  if (head.states == 0 || head.neighbours == 0 || head.nodes == 0)
    refuse(section.heading, "a tree begins with num_states=, num_neighbors= and num_nodes=", "give all three");

  std::string body = head.neighbours == 4 ? "(by-tree [n w e s here]" : "(by-tree [nw ne sw se n w e s here]";
  std::vector<std::int64_t> depths;
  for (; line != section.lines.end(); ++line) {
    const std::vector<std::int64_t> numbers = read_node(Scanner(*line), head, depths);
    fmt::format_to(std::back_inserter(body), "\n  [{}]{}  ; {}", fmt::join(numbers, " "),
                   line + 1 == section.lines.end() ? ")" : "", depths.size());
    depths.push_back(numbers[0]);
  }
  if (std::ssize(depths) != head.nodes || depths.back() != head.neighbours + 1) {
    refuse(section.lines.back(),
           fmt::format("the tree ends here, after {} nodes; it should have {}, the last of depth {}", depths.size(),
                       head.nodes, head.neighbours + 1),
           "was the file cut short?");
  }
  return {static_cast<int>(head.states),
          head.neighbours == 4 ? "von-neumann" : "",
          {"Each node is its height, then where each state leads: to a node, or from height 1 to the next state.",
           "(next)", std::move(body)}};
}

}  // namespace gridrule::golly
