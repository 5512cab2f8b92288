// Expressions written (op arg ...).
#pragma once

#include "dsl/syntax/bounds.hpp"
#include "dsl/syntax/data.hpp"
#include "dsl/syntax/expr.hpp"

namespace gridrule {

// Reads a scalar's text, with spans that point into the scalar's file.
Expr parse_text_spelling(const Data& scalar, NodeCount& count);

}  // namespace gridrule
