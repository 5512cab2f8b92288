// Changing a list in a field, a global or a name from `let`, item by item. Each gives a flag: whether it did anything.
#pragma once

#include "dsl/check/view/variables.hpp"

namespace gridrule::check {

// The item is the assignment's value.
Reg add_to(Lowering& low, const Assignment& item);
Reg remove_from(Lowering& low, const Assignment& item);
Reg set_at(Lowering& low, const Assignment& item, const Value& index, const Expr& index_written);
Reg link(Lowering& low, const Assignment& other);
Reg unlink(Lowering& low, const Assignment& other);

}  // namespace gridrule::check
