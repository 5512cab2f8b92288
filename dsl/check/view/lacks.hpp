// `where` and `around` pass over a candidate that lacks a field which they read, unless the author provides for that.
#pragma once

#include "dsl/check/lower/lowering.hpp"
#include "dsl/check/values/merge.hpp"

namespace gridrule::check {

// Passes the candidate over where `lack.flag` is 1.
void note_lack(Lowering& low, const Lack& lack);

// For a value whose nil is provided for: by a default, a comparison with nil, or a name that may yet get either.
// If it is nil, the lacks that were noted on the way are taken back, and given beside it.
struct Excused {
  Value value;
  std::vector<Lack> lacks;
};
Excused excusing_nil(Lowering& low, const Producer& produce);

// The operands of an `or`. What follows one is its default, but a test after a truth value excuses only by holding.
class Alternatives {
 public:
  Alternatives(Lowering& low, bool ends_in_test);

  // For each operand but the last.
  Value try_first(const Producer& produce);
  void finish(const Value& result);

 private:
  Lowering& low_;
  std::optional<ir::Var> unexcused_;
};

}  // namespace gridrule::check
