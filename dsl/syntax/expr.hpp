// The one tree that both spellings of an expression give.
#pragma once

#include <string>
#include <vector>

#include "dsl/source/source.hpp"

namespace gridrule {

struct Expr {
  enum class Kind { nil, truth, number, text, name, call, list, record };

  Kind kind = Kind::nil;
  Span span;
  double number = 0;        // Of a number; 1 or 0 for a truth value.
  std::string text;         // Of a text or a name; a call's operator.
  Span operator_span;       // Of a call.
  std::vector<Expr> items;  // A call's arguments; a list's items; a record's keys (texts) and values, alternating.
};

// Reads a whole source in the text spelling: (op arg ...).
Expr parse_text_spelling(const SourcePtr& source);
// The text spelling, on one line.
std::string to_text(const Expr& expr);

}  // namespace gridrule
