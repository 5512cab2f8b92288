// Going through the occupants of some cells.
#pragma once

#include <optional>
#include <vector>

#include "dsl/check/lower/lowering.hpp"
#include "dsl/check/values/lists.hpp"

namespace gridrule::check {

// WHAT. With neither a condition nor species, every occupant.
struct Sought {
  std::optional<Value> where;
  std::optional<std::vector<Item>> species;
  bool without_viewer = false;
  bool without_background = false;  // Whoever asks would pass it over.
};
Sought sought(Lowering& low, const Expr& what);

// The text "anywhere" as that list; any other value as it is.
Value where_from(Lowering& low, const Value& value, const Expr& written);
// WHERE, as a list; without `where`, the viewer's neighbourhood.
Value places(Lowering& low, const Expr* where, const Span& span);
Value anywhere(Lowering& low, ir::LayerId layer);
Value neighbourhood(Lowering& low, ir::LayerId layer);
// The offsets within a radius, in rings clockwise from north.
enum class Metric : std::uint8_t { square, diamond, disc, hexagonal_disc };
Value offsets_within(Lowering& low, Metric metric, const Value& radius, const Expr& written);

// The spot of each occupant that is sought.
Stream candidates(Lowering& low, const Sought& what, const Value& where, const Expr& written);
Value count_candidates(Lowering& low, const Sought& what, const Value& where, const Expr& written);
Value find_candidate(Lowering& low, const Sought& what, const Value& where, const Expr& written);
// `expr` in a candidate's View, where it may change nothing. It is arbitrary unless the candidate is present.
Value seen_by(Lowering& low, const Item& candidate, const Expr& expr);
Stream values_around(Lowering& low, const Expr& expr, const Value& where, const Expr& written);

// `@neighbours`: the spots of the neighbours that are on the grid and meet the condition, if there is one.
Value filtered_neighbours(Lowering& low, const Expr* condition, const Span& span);

}  // namespace gridrule::check
