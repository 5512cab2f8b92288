// Expressions from Data, in either spelling.
#pragma once

#include <string>
#include <unordered_set>
#include <vector>

#include "dsl/syntax/bounds.hpp"
#include "dsl/syntax/data.hpp"
#include "dsl/syntax/expr.hpp"

namespace gridrule {

// All that one reader gives counts towards one limit on nodes.
class ExpressionReader {
 public:
  explicit ExpressionReader(const std::vector<std::string>& operators);
  // From now on a list headed by this name is a call.
  void add_function(const std::string& name) { heads_.insert(name); }

  // A string is in the text spelling, and anything else in the list spelling.
  Expr expression(const Data& data);
  // With no calls or names in it.
  Expr constant(const Data& data) { return spell(data, false); }
  [[nodiscard]] bool is_call(const Data& data) const;

 private:
  Expr spell(const Data& data, bool with_calls);
  Expr spell_list(const Data& list, bool with_calls);
  Expr spell_record(const Data& mapping);

  std::unordered_set<std::string> heads_;
  std::vector<std::string> namespaced_;  // Operators such as basic.Field.
  NodeCount count_;
};

}  // namespace gridrule
