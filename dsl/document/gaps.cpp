#include "dsl/document/gaps.hpp"

#include <algorithm>

namespace gridrule::document {

void Gaps::leave_out(const Data& data) {
  ++count_;
  for (std::size_t begin = 0; begin < data.text.size();) {
    const std::size_t end = std::min(data.text.find_first_of(" \t\n()[],:", begin), data.text.size());
    words_.insert(data.text.substr(begin, end - begin));
    begin = end + 1;
  }
  if (!data.children) return;
  for (const Data& child : *data.children) leave_out(child);
}

Expr Gaps::stand_in(const Span& span) {
  stand_ins_.emplace(span.source.get(), span.begin);
  return {.kind = Expr::Kind::name, .span = span};
}

bool Gaps::may_explain(const Diagnostic& diagnostic) const {
  return diagnostic.severity == Severity::warning ||
         stand_ins_.contains({diagnostic.span.source.get(), diagnostic.span.begin}) ||
         (diagnostic.code == DiagnosticCode::undeclared && words_.contains(diagnostic.subject));
}

}  // namespace gridrule::document
