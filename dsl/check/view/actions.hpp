// What each action does to the current View's occupant. Each gives a flag: whether it was possible.
#pragma once

#include <vector>

#include "dsl/check/view/variables.hpp"

namespace gridrule::check {
// `asked` is the operator, for messages.
Reg set_variable(Lowering& low, const Assignment& stored, const Span& asked);
// Throws if a sync turn may not change that variable from the current View.
void require_own_variable(const Lowering& low, const std::string& name, const Span& asked);
// Throws in a sync turn, unless the action changes only the one whose turn it is.
void require_own(const Lowering& low, bool is_own, const Span& asked, std::string_view what = "another occupant");
Reg become(Lowering& low, const Value& species, const std::vector<Assignment>& given, const Span& asked);
Reg die(Lowering& low, const Span& asked);
// Where `move` goes when it is given the value.
Value destination_of(Lowering& low, const Value& value, const Expr& written);
Reg move(Lowering& low, const Value& spot, const Span& asked);
Reg swap(Lowering& low, const Value& spot, const Span& asked);
// Gives the newborn's spot, or nil.
Value spawn(Lowering& low, const Value& species, const Value& place, const std::vector<Assignment>& given,
            const Expr& written);

}  // namespace gridrule::check
