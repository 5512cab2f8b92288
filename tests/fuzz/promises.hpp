// What a reader promises of any input. A broken promise throws std::logic_error, which libFuzzer reports.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "dsl/source/diagnostic.hpp"
#include "dsl/source/text.hpp"
#include "dsl/syntax/data.hpp"
#include "dsl/syntax/expr.hpp"

namespace gridrule::fuzz {

inline std::vector<std::string> operators() { return {"+", "and", "count", "become", "basic.Field", "basic.Value"}; }

inline void check_span(const Span& span) {
  ensure(span.source && span.begin <= span.end && span.end <= span.source->text.size(), "a span lies in its source");
}

inline void check_spans(const Expr& expr) {
  check_span(expr.span);
  if (expr.kind == Expr::Kind::name && written(expr.span).find('\\') == std::string::npos) {
    ensure(written(expr.span) == expr.text, "a name's span holds the name");
  }
  for (const Expr& item : expr.items) check_spans(item);
}

inline void check_refusal(const InputError& error) {
  ensure(!error.diagnostics().empty(), "a refusal gives a reason");
  for (const Diagnostic& diagnostic : error.diagnostics()) {
    if (diagnostic.span.source) check_span(diagnostic.span);
  }
  std::string messages = error.what();
  std::ranges::replace(messages, '\n', ' ');
  ensure(printable(messages) == messages, "messages are printable");
}

// Gives the bytes to `read` as a source.
template <class Read>
int try_reading(const std::uint8_t* bytes, std::size_t size, Read read) {
  try {
    read(make_source("input", {reinterpret_cast<const char*>(bytes), size}));
  } catch (const InputError& error) {
    check_refusal(error);
  }
  return 0;
}

}  // namespace gridrule::fuzz
