// Asking about an expression as it is written, before it is lowered.
#pragma once

#include <algorithm>

#include "dsl/check/names/model.hpp"

namespace gridrule::check {

// Whether the test holds for it, for a part of it, or in a function that it calls. One that never ends is not entered.
template <class Test>
bool any_part(const Model& model, const Expr& expr, const Test& test) {
  if (test(expr)) return true;
  const auto called = expr.kind == Expr::Kind::call ? model.functions.find(expr.text) : model.functions.end();
  if (called != model.functions.end() && !called->second.endless && any_part(model, called->second.source->body, test))
    return true;
  return std::ranges::any_of(expr.items, [&](const Expr& item) { return any_part(model, item, test); });
}

}  // namespace gridrule::check
