// What mistakes kept out of a document, so that the rest can be checked without blaming it for their absence.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <utility>

#include "dsl/source/diagnostic.hpp"
#include "dsl/syntax/data.hpp"
#include "dsl/syntax/expr.hpp"

namespace gridrule::document {

class Gaps {
 public:
  void leave_out(const Data& data);
  // An expression at which the checker gives up: a name that nothing can have.
  Expr stand_in(const Span& span);
  [[nodiscard]] std::size_t count() const { return count_; }
  // Whether the checker might not have said this of the whole file.
  [[nodiscard]] bool may_explain(const Diagnostic& diagnostic) const;

  bool spoil_maps = false;
  bool spoil_everything = false;

 private:
  std::size_t count_ = 0;
  std::set<std::string> words_;
  std::set<std::pair<const Source*, std::size_t>> stand_ins_;
};

}  // namespace gridrule::document
