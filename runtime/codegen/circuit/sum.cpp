#include "runtime/codegen/circuit/sum.hpp"

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <map>
#include <ranges>
#include <utility>

namespace gridrule::circuit {
namespace {

// Signals that wait to be added, by weight.
using Heaps = std::map<Word, std::vector<Signal>>;

constexpr std::size_t adder_inputs = 3;

// Which signals of a sorted heap to add next, by the first of each three. One gate in three rows is best, as the adder
// is then the same gate as that for the next three rows.
std::vector<std::size_t> choose_triples(const std::vector<Signal>& heap) {
  std::vector<std::size_t> firsts;
  for (std::size_t i = 0; i + adder_inputs <= heap.size();) {
    const bool alike = heap[i].gate == heap[i + adder_inputs - 1].gate;
    if (alike) firsts.push_back(i);
    i += alike ? adder_inputs : 1;
  }
  if (!firsts.empty()) return firsts;
  for (std::size_t i = 0; i + adder_inputs <= heap.size(); i += adder_inputs) firsts.push_back(i);
  return firsts;
}

void add_up(Network& network, Heaps& heaps) {
  // Carries go to later entries, which the loop then meets.
  for (auto& [weight, heap] : heaps) {
    while (heap.size() >= adder_inputs) {
      std::ranges::sort(heap);
      std::vector<Signal> rest;
      std::size_t next = 0;
      for (const std::size_t first : choose_triples(heap)) {
        rest.insert(rest.end(), heap.begin() + next, heap.begin() + first);
        next = first + adder_inputs;
        const std::vector<Signal> triple(heap.begin() + first, heap.begin() + next);
        rest.push_back(network.gate(parity_gate, triple));
        heaps[2 * weight].push_back(network.gate(majority_gate, triple));
      }
      rest.insert(rest.end(), heap.begin() + next, heap.end());
      heap = std::move(rest);
    }
  }
}

// A neighbourhood leaves out its centre, so the middle row differs from the next. Adding what is missing, and taking
// it away again in `correction`, lets the two rows share their adders.
void fill_centre(Logic& logic, Heaps& middle, const Heaps& below, Sum& correction) {
  for (auto& [weight, heap] : middle) {
    if (!below.contains(weight) || below.at(weight).size() <= heap.size()) continue;
    std::vector<Signal> wanted;
    for (const Signal signal : below.at(weight)) wanted.push_back(signal.lowered(-1));
    std::ranges::sort(wanted);
    std::ranges::sort(heap);
    if (wanted.size() < adder_inputs || !std::ranges::includes(wanted, heap)) continue;

    std::vector<Signal> missing;
    std::ranges::set_difference(wanted, heap, std::back_inserter(missing));
    for (const Signal signal : missing) {
      if (const std::optional<Bdd> own = logic.own_function(signal)) {
        heap.push_back(signal);
        correction.add(*own, -weight);
      }
    }
  }
}

bool needs_adders(const Sum& sum) {
  std::map<Word, std::size_t> terms_of_weight;
  return std::ranges::any_of(sum.terms,
                             [&](Sum::Term term) { return ++terms_of_weight[std::abs(term.weight)] >= adder_inputs; });
}

}  // namespace

void Sum::add(Bdd when, Word weight) {
  if (when == Bdd::always) constant += weight;
  if (Bdds::is_constant(when)) return;
  auto term = std::ranges::lower_bound(terms, when, {}, &Term::when);
  if (term == terms.end() || term->when != when) term = terms.insert(term, {when, 0});
  term->weight += weight;
  if (term->weight == 0) terms.erase(term);
}

void Sum::add(const Sum& other, Word factor) {
  constant += other.constant * factor;
  for (const Term term : other.terms) add(term.when, term.weight * factor);
}

ir::Range Sum::range() const {
  ir::Range range{constant, constant};
  for (const Term term : terms) (term.weight < 0 ? range.lo : range.hi) += term.weight;
  return range;
}

Sum shorten(Logic& logic, const Sum& sum) {
  if (!needs_adders(sum)) return sum;

  Sum result{sum.range().lo, {}};
  std::map<int, Heaps> rows;
  for (const auto& [when, weight] : sum.terms) {
    const Signal signal = logic.signal_of(weight < 0 ? logic.bdds.invert(when) : when);
    rows[signal.dy][std::abs(weight)].push_back(signal);
  }
  fill_centre(logic, rows[0], rows[1], result);

  Heaps all;
  for (auto& [dy, row] : rows) {
    add_up(logic.network, row);
    for (const auto& [weight, heap] : row) all[weight].insert(all[weight].end(), heap.begin(), heap.end());
  }
  add_up(logic.network, all);

  // A comparison is smallest as a diagram when it tests the heaviest bits first.
  for (const auto& [weight, heap] : std::views::reverse(all)) {
    for (const Signal signal : heap) result.add(logic.variable(signal), weight);
  }
  return result;
}

}  // namespace gridrule::circuit
