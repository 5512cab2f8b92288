#include "dsl/syntax/bounds.hpp"

#include <fmt/format.h>

#include "dsl/source/diagnostic.hpp"
#include "dsl/source/limits.hpp"

namespace gridrule {

void check_nesting(std::size_t depth, const Span& span) {
  if (depth <= max_nesting) return;
  refuse(span, fmt::format("this is nested too deeply: the limit is {} levels", max_nesting),
         "look for brackets that are never closed, or move the inner part to 'let' or 'define'");
}

void NodeCount::add(std::int64_t nodes, const Span& span) {
  if (nodes_ > max_nodes) throw InputError({});
  nodes_ += nodes;
  if (nodes_ <= max_nodes) return;
  refuse(span, fmt::format("this is too large: the limit is {} nodes, once aliases are expanded", max_nodes),
         "write long lists as loops, and repeated parts as functions");
}

}  // namespace gridrule
