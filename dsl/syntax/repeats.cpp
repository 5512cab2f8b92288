#include "dsl/syntax/repeats.hpp"

#include <fmt/format.h>

#include "dsl/source/text.hpp"

namespace gridrule {

Diagnostic repeated(std::string_view what, std::string_view name, const Span& again, const Span& first) {
  return {again,
          fmt::format("the {} {} is repeated", what, in_quotes(name)),
          "remove or rename one of the two",
          {{first, "it is first given here"}}};
}

void UniqueNames::add(const std::string& name, const Span& span) {
  const auto [first, fresh] = spans_.emplace(name, span);
  if (!fresh) throw InputError({repeated(what_, name, span, first->second)});
}

}  // namespace gridrule
