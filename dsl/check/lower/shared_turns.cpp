#include "dsl/check/lower/shared_turns.hpp"

#include <algorithm>
#include <map>
#include <string>

namespace gridrule::check {
namespace {

class TableFinder {
 public:
  explicit TableFinder(const Model& model) : model_(model) {}

  bool reads_table(const Expr& expr) {
    if (expr.kind == Expr::Kind::call && is_table(expr.text)) return true;
    return std::ranges::any_of(expr.items, [&](const Expr& item) { return reads_table(item); });
  }

 private:
  bool is_table(const std::string& called) {
    const auto function = model_.functions.find(called);
    if (function == model_.functions.end()) return called == "by-table" || called == "by-tree";
    const auto [known, is_new] = functions_.try_emplace(called, false);
    if (is_new && !function->second.endless) known->second = reads_table(function->second.source->body);
    return known->second;
  }

  const Model& model_;
  std::map<std::string, bool> functions_;
};

// The parts of its rules, with a null for no condition and after each rule. None unless the species has only plain
// rules, and one of them reads a table.
std::vector<const Expr*> parts_of_turn(TableFinder& finder, const document::Species& species) {
  if (!species.fields.empty() || !species.lets.empty() || !species.always.empty() || !species.phases.empty()) return {};
  std::vector<const Expr*> parts;
  for (const document::Rule& rule : species.rules) {
    if (rule.neighbours || !rule.set.empty()) return {};
    parts.push_back(rule.when ? &*rule.when : nullptr);
    for (const Expr& action : rule.actions) parts.push_back(&action);
    parts.push_back(nullptr);
  }
  const auto reads_table = [&](const Expr* part) { return part != nullptr && finder.reads_table(*part); };
  return std::ranges::any_of(parts, reads_table) ? parts : std::vector<const Expr*>{};
}

// A name may mean another thing in another file.
bool is_same(const Expr& a, const Expr& b) {
  return a.kind == b.kind && a.number == b.number && a.text == b.text && a.span.source == b.span.source &&
         std::equal(a.items.begin(), a.items.end(), b.items.begin(), b.items.end(), is_same);
}

}  // namespace

std::vector<Range> sharing_turns(const Model& model, const std::vector<ir::SpeciesId>& actors, bool is_sync_step) {
  const auto same_part = [](const Expr* a, const Expr* b) {
    return a != nullptr && b != nullptr ? is_same(*a, *b) : a == b;
  };
  TableFinder finder(model);
  std::vector<Range> runs;
  std::vector<const Expr*> last;
  for (const ir::SpeciesId species : actors) {
    std::vector<const Expr*> parts;
    if (is_sync_step) parts = parts_of_turn(finder, *model.species[species].source);
    const bool is_like_last =
        !parts.empty() && std::equal(parts.begin(), parts.end(), last.begin(), last.end(), same_part);
    if (!is_like_last || runs.back().hi + 1 != species) runs.push_back({species, species});
    runs.back().hi = species;
    last = std::move(parts);
  }
  return runs;
}

}  // namespace gridrule::check
