// Values that come from one of several places.
#pragma once

#include <functional>
#include <vector>

#include "dsl/check/lower/lowering.hpp"

namespace gridrule::check {

using Producer = std::function<Value()>;

// Runs one of the two. Both are checked, even when the flag is known. `written` is blamed if their kinds clash.
Value branch(Lowering& low, Reg flag, const Producer& yes, const Producer& no, const Expr& written);
// Nil unless the flag is 1.
Value guarded(Lowering& low, Reg flag, const Producer& yes, const Expr& written);
Value either(Lowering& low, Reg flag, const Value& yes, const Value& no, const Expr& written);
// One of the values, by an index that is clamped to them.
Value one_of(Lowering& low, Reg index, std::vector<Value> values, const Expr& written);
// Runs `body` for the one number in the register's range that it holds.
Value dispatch(Lowering& low, Reg selector, const std::function<Value(Word)>& body, const Expr& written);

// Gives the values one kind, or throws.
void make_alike(Lowering& low, std::vector<Value>& values, const Expr& written);

}  // namespace gridrule::check
