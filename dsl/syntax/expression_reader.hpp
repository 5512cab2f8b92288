// Expressions from Data, in either spelling.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "dsl/syntax/bounds.hpp"
#include "dsl/syntax/data.hpp"
#include "dsl/syntax/expr.hpp"

namespace gridrule {

// All that one reader gives counts towards one limit on nodes.
class ExpressionReader {
 public:
  // What a list is taken for depends on where it stands.
  enum class Place : std::uint8_t {
    expression,
    constant,
    ruler_data,      // Where one of ruler's operators can use a list, as the second argument of condition.In.
    table,           // A table's row, a tree's node or a symmetry: words and numbers, which are never evaluated.
    table_bindings,  // A list of the same, whose first word may be any name.
  };

  explicit ExpressionReader(const std::vector<std::string>& operators);
  // From now on a list headed by this name is a call.
  void add_function(const std::string& name) { functions_.insert(name); }
  // The first release knew no `ruler_data`, and wrote calls there.
  void read_as_first_release(bool wanted) { as_first_release_ = wanted; }
  // To it, a list that begins with the name of a later operator was data.
  void forget_later_operators();
  [[nodiscard]] bool met_later_operator() const { return met_later_operator_; }
  [[nodiscard]] bool first_release_differed() const { return first_release_differed_; }
  // Whether it is a call only for that reason. A call has no other use for its number.
  [[nodiscard]] static bool is_first_release_call(const Expr& call) { return call.number != 0; }

  // A string is in the text spelling, unless it holds a call in JSON. Anything else is in the list spelling.
  Expr expression(const Data& data);
  // With no calls or names in it.
  Expr constant(const Data& data) { return spell(data, Place::constant); }

  [[nodiscard]] bool is_call(const Data& data, Place place = Place::expression) const;
  // Arguments are counted from 0.
  [[nodiscard]] Place place_in(const Data& call, std::size_t argument) const;
  // As far as the operator's name alone tells, which is enough for a table's parts.
  [[nodiscard]] Place place_under(const std::string& head, std::size_t argument) const;
  // In a table, [field, NAME] is the name and [list, ...] the rest, so a list that begins so needs a `list` before it.
  [[nodiscard]] static bool has_table_head(const Data& list);

 private:
  [[nodiscard]] bool is_ruler_call(const Data& call) const;
  [[nodiscard]] bool holds_json_call(std::string_view text) const;
  Expr spell_json(const Data& text);
  Expr spell(const Data& data, Place place);
  Expr spell_call(const Data& call);
  Expr spell_list(const Data& list, Place place);
  Expr spell_record(const Data& mapping);

  std::unordered_set<std::string> operators_;
  std::unordered_set<std::string> functions_;
  std::vector<std::string> namespaced_;  // Operators such as basic.Field.
  NodeCount count_;
  bool as_first_release_ = false;
  bool first_release_differed_ = false;
  bool met_later_operator_ = false;
};

}  // namespace gridrule
