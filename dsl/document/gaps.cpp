#include "dsl/document/gaps.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace gridrule::document {
namespace {

bool tells_of_absence(const std::string& message) {
  constexpr std::array phrases{"unknown ", "there is no ", " has no ", "no species "};
  return std::ranges::any_of(phrases, [&](const char* phrase) { return message.find(phrase) != std::string::npos; });
}

// That of "'fox' has no field 'age'" is age.
std::string last_quoted(const std::string& message) {
  const std::string before = message.substr(0, message.rfind('\''));
  return before.substr(before.rfind('\'') + 1);
}

}  // namespace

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
         (tells_of_absence(diagnostic.message) && words_.contains(last_quoted(diagnostic.message)));
}

}  // namespace gridrule::document
