// What each action does to the current View's occupant. Each gives a flag: whether it was possible.
#pragma once

#include <vector>

#include "dsl/check/view/variables.hpp"

namespace gridrule::check {

// `asked` is the operator, for messages.
Reg set_variable(Lowering& low, const Assignment& stored, const Span& asked);
Reg become(Lowering& low, const Value& species, const std::vector<Assignment>& given, const Span& asked);
Reg die(Lowering& low, const Span& asked);
Reg move(Lowering& low, const Value& spot, const Span& asked);
Reg swap(Lowering& low, const Value& spot, const Span& asked);
// Gives the newborn's spot, or nil.
Value spawn(Lowering& low, const Value& species, const Value& spot, const std::vector<Assignment>& given,
            const Expr& written);

}  // namespace gridrule::check
