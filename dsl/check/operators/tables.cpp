// Rules that are written as data: shapes, tables and trees. Each costs a lookup or so for a neighbour, however long.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>
#include <ranges>

#include "dsl/check/operators/diagram.hpp"
#include "dsl/check/operators/operators.hpp"
#include "dsl/check/operators/symmetry.hpp"
#include "dsl/check/view/queries.hpp"
#include "dsl/check/view/views.hpp"
#include "dsl/source/text.hpp"

namespace gridrule::check {
namespace {

using Node = Diagrams::Node;

constexpr Word most_neighbours_of_a_shape = 16;  // Its table has an entry for each subset of them.
constexpr Word most_cells_of_a_table = 25;

std::size_t mask_of_shape(const Call& call, const Expr& shape, const std::vector<ir::Offset>& ring) {
  std::size_t mask = 0;
  for (const ir::Offset way : known_directions(call.low, call.low.lower(shape), std::ssize(ring), shape)) {
    const std::size_t place = place_of(way, ring);
    if (place == ring.size()) {
      refuse(shape.span, fmt::format("(offset {} {}) is not in the layer's neighbourhood", way.dx, way.dy),
             "leave it out of the shape, or add it to 'neighbourhood'");
    }
    mask |= std::size_t{1} << place;
  }
  return mask;
}

Value lower_shaped(const Call& call) {
  Lowering& low = call.low;
  ir::Builder& code = call.code;
  const Sought what = sought(low, call[0]);
  const auto ring = known_directions(low, places(low, nullptr, call.expr.span), most_neighbours_of_a_shape, call.expr);
  const Symmetry symmetry = read_symmetry(call, 1, ring);
  if (symmetry.any_order) refuse(call[1].span, "a shape in any order is only a number of neighbours", "use 'count'");

  ir::Table matches{.entries = std::vector<Word>(std::size_t{1} << ring.size())};
  for (const Expr& shape : call.from(2)) {
    const std::size_t mask = mask_of_shape(call, shape, ring);
    for (const std::vector<std::size_t>& image : symmetry.images) {
      std::size_t moved = 0;
      for (std::size_t i = 0; i < ring.size(); ++i) moved |= (mask >> image[i] & 1) << i;
      matches.entries[moved] = 1;
    }
  }
  Reg found = code.whole(0);
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Value cell = dense_list(code, {direction(code, ring[i].dx, ring[i].dy)});
    const Reg any = code.pure(Op::min, count_candidates(low, what, cell, call.expr).reg(), code.whole(1));
    found = code.add(found, code.mul(any, code.whole(Word{1} << i)));
  }
  return truth(code, code.lookup(code.add_table(std::move(matches)), found));
}

std::span<const Expr> items_of_row(const Expr& row, std::size_t count, std::string_view what, std::string_view parts) {
  if (row.kind != Expr::Kind::list || row.items.size() != count)
    refuse(row.span, fmt::format("{} is a list of {} here", what, count), fmt::format("write {}", parts));
  return row.items;
}

int number_below(const Expr& written, std::size_t limit, std::string_view what) {
  if (written.kind != Expr::Kind::number || written.number != std::floor(written.number) || written.number < 0 ||
      written.number >= static_cast<double>(limit)) {
    refuse(written.span, fmt::format("expected {} here", what),
           limit == 0 ? "" : fmt::format("write a whole number from 0 to {}", limit - 1));
  }
  return static_cast<int>(written.number);
}

bool is_word(const Expr& expr) { return expr.kind == Expr::Kind::name || expr.kind == Expr::Kind::text; }

// The cells that a table or tree reads, with the species of their layer numbered as states.
class Cells {
 public:
  Cells(const Call& call, const Expr& written)
      : call_(call),
        layer_(call.low.viewer(call.expr.span, call.expr.text).layer),
        first_(call.low.program.layers[layer_].background),
        states_(call.low.program.layers[layer_].last_species - first_ + 1),
        directions_(known_directions(call.low, call.low.lower(written), most_cells_of_a_table, written)) {
    if (directions_.empty()) refuse(written.span, "there are no cells to read", "list them, as in [here n e s w]");
  }

  [[nodiscard]] int states() const { return states_; }
  [[nodiscard]] const std::vector<ir::Offset>& directions() const { return directions_; }

  [[nodiscard]] int state(const Expr& written) const {
    if (!is_word(written)) return number_below(written, states_, "a state or a species");
    const int state = call_.low.model.species_named({written.text, written.span}) - first_;
    if (state < 0 || state >= states_)
      refuse(written.span, in_quotes(written.text) + " is not on this layer", "a table reads and gives one layer");
    return state;
  }

  [[nodiscard]] Value decide(Diagrams& diagrams, Node root) const {
    ir::Builder& code = call_.code;
    std::vector<ir::Table> tables = diagrams.tables(root, first_);
    Reg entry = code.whole(0);
    for (std::size_t i = 0; i < tables.size(); ++i) {
      const Value spot = spot_toward(call_.low, direction(code, directions_[i].dx, directions_[i].dy), call_.expr.span);
      const Reg species = species_of(call_.low, view_from(call_.low, spot, layer_));
      const Reg state = code.sub(code.pure(Op::max, species, code.whole(first_)), code.whole(first_));
      entry = code.lookup(code.add_table(std::move(tables[i])), code.add(entry, state));
    }
    return make(code, Kind::species, {entry});
  }

 private:
  const Call& call_;
  ir::LayerId layer_;
  ir::SpeciesId first_;
  int states_;
  std::vector<ir::Offset> directions_;
};

class Table {
 public:
  explicit Table(const Call& call)
      : call_(call),
        cells_(call, call[1]),
        symmetry_(read_symmetry(call, 2, {cells_.directions().begin() + 1, cells_.directions().end()})),
        diagrams_(cells_.states(), call.expr.operator_span) {
    for (const auto& [name, states] : bindings_of(call)) {
      std::vector<int> values = states_of(*states);
      variable_named_[name] = variables_.size();
      variables_.push_back(std::move(values));
    }
  }

  Value lower() {
    for (const Expr& row : call_.from(3)) {
      add_row(items_of_row(row, cells_.directions().size() + 1, "a row", "a state for each cell, then the result"));
    }
    for (int state = 0; state < cells_.states(); ++state) {
      std::vector<States> unmatched(cells_.directions().size(), States().set());
      unmatched[0] = States().set(state);
      cases_.push_back(in_order(unmatched, state));
    }
    return cells_.decide(diagrams_, diagrams_.first_of(cases_));
  }

 private:
  // The places in a row that one variable fills.
  using Repeats = std::map<std::size_t, std::vector<std::size_t>>;

  [[nodiscard]] std::optional<std::size_t> variable(const Expr& written) const {
    const auto found = is_word(written) ? variable_named_.find(written.text) : variable_named_.end();
    return found != variable_named_.end() ? std::optional(found->second) : std::nullopt;
  }

  // In the order written, each once.
  [[nodiscard]] std::vector<int> states_of(const Expr& written) const {
    if (const auto named = variable(written)) return variables_[*named];
    std::vector<int> states;
    if (is_word(written) && written.text == "any") {
      for (int state = 0; state < cells_.states(); ++state) states.push_back(state);
      return states;
    }
    if (written.kind != Expr::Kind::list) return {cells_.state(written)};
    States seen;
    for (const Expr& item : written.items) {
      for (const int state : states_of(item)) {
        if (!seen[state]) states.push_back(state);
        seen.set(state);
      }
    }
    return states;
  }

  void add_row(std::span<const Expr> row) {
    std::vector<States> wanted(row.size());
    Repeats repeats;
    for (std::size_t place = 0; place < row.size(); ++place) {
      for (const int state : states_of(row[place])) wanted[place].set(state);
      if (const auto named = variable(row[place])) repeats[*named].push_back(place);
    }
    std::erase_if(repeats, [](const auto& entry) { return entry.second.size() == 1; });
    const auto result = variable(row.back());
    if (wanted.back().count() != 1 && !(result && repeats.contains(*result))) {
      refuse(row.back().span, "a row's result must be one state",
             "write a state, or a variable that the row has already used");
    }
    bind(wanted, repeats.rbegin(), repeats.rend());
  }

  // A variable that is used twice makes a case for each of its values. The first one declared changes fastest.
  void bind(std::vector<States>& wanted, const Repeats::reverse_iterator& next, const Repeats::reverse_iterator& end) {
    if (next == end) return add_case({wanted.begin(), wanted.end() - 1}, wanted.back());
    for (const int state : variables_[next->first]) {
      for (const std::size_t place : next->second) wanted[place] = States().set(state);
      bind(wanted, std::next(next), end);
    }
  }

  void add_case(const std::vector<States>& wanted, const States& results) {
    int result = 0;
    while (!results[result]) ++result;
    if (symmetry_.any_order) {
      const Node around = diagrams_.require_in_any_order({wanted.begin() + 1, wanted.end()}, Diagrams::answer(result));
      cases_.push_back(diagrams_.require(wanted[0], around));
      return;
    }
    std::vector<States> moved = wanted;
    for (const std::vector<std::size_t>& image : symmetry_.images) {
      for (std::size_t i = 0; i < image.size(); ++i) moved[i + 1] = wanted[image[i] + 1];
      cases_.push_back(in_order(moved, result));
    }
  }

  Node in_order(const std::vector<States>& wanted, int result) {
    Node node = Diagrams::answer(result);
    for (const States& cell : wanted | std::views::reverse) node = diagrams_.require(cell, node);
    return node;
  }

  const Call& call_;
  Cells cells_;
  Symmetry symmetry_;
  Diagrams diagrams_;
  std::vector<std::vector<int>> variables_;
  std::map<std::string, std::size_t> variable_named_;
  std::vector<Node> cases_;
};

Value lower_tree(const Call& call) {
  const Cells cells(call, call[0]);
  Diagrams diagrams(cells.states(), call.expr.operator_span);
  std::vector<Node> nodes;
  std::vector<int> heights;
  for (const Expr& node : call.from(1)) {
    const auto items = items_of_row(node, cells.states() + 1, "a node", "its height, then an entry for each species");
    const int height = number_below(items[0], cells.directions().size() + 1, "a height");
    std::vector<Node> children;
    for (const Expr& entry : items.subspan(1)) {
      if (height == 1) {
        children.push_back(Diagrams::answer(cells.state(entry)));
        continue;
      }
      const int child = number_below(entry, nodes.size(), "the number of an earlier node");
      if (heights[child] != height - 1) {
        refuse(entry.span, fmt::format("node {} has height {}, not {}", child, heights[child], height - 1),
               "each node leads to those one lower; they are numbered from 0");
      }
      children.push_back(nodes[child]);
    }
    nodes.push_back(diagrams.test(children));
    heights.push_back(height);
  }
  if (heights.back() != std::ssize(cells.directions())) {
    refuse(call[call.size() - 1].span,
           fmt::format("the last node is the root, whose height must be {}", cells.directions().size()),
           "a tree has a level for each cell that it reads");
  }
  return cells.decide(diagrams, nodes.back());
}

constexpr auto table_rows = std::to_array<Operator>({
    {"shaped", takes(arg::what, arg::value("SYMMETRY"), arg::one_or_more(arg::list("SHAPE"))), Effect::reads_world,
     "Whether the neighbours that match are just those of one SHAPE, a list of directions, or of an image of it.",
     "(shaped plant \"rotate4\" [n s] [n ne e])", lower_shaped},
    {"by-table",
     takes(arg::bindings("[NAME STATES ...]"), arg::list("CELLS"), arg::value("SYMMETRY"),
           arg::zero_or_more(arg::list("ROW"))),
     Effect::reads_world,
     "The species that ends the first row to match the cells; without one, that of the first cell.",
     "(by-table [some [0 1]] [here w e] \"reflect\" [0 1 some 1] [1 some some 0])",
     [](const Call& call) { return Table(call).lower(); }},
    {"by-tree", takes(arg::list("CELLS"), arg::one_or_more(arg::list("NODE"))), Effect::reads_world,
     "The species reached from the last node, by taking the entry for each cell's state in turn.",
     "(by-tree [n here] [1 0 1 2 3 4] [1 2 1 2 3 4] [2 0 0 1 0 0])", lower_tree},
});

}  // namespace

std::span<const Operator> table_operators() { return table_rows; }

}  // namespace gridrule::check
