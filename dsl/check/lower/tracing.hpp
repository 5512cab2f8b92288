// Notes that a function emits as it runs, to show why a rule fired or a test failed. They disturb no draw.
#pragma once

#include <string>
#include <vector>

#include "dsl/check/lower/lowering.hpp"

namespace gridrule::check {

// Each does nothing unless the function is being traced.
void trace(Lowering& low, ir::TracePoint point, const Value& value, const Expr& written);
void trace(Lowering& low, ir::TracePoint point);
// Has the parts of a condition noted as they are evaluated.
void trace_parts(Lowering& low, const Expr& condition);
// The viewer's species, fields and neighbours.
void trace_view(Lowering& low, const std::string& occasion);

}  // namespace gridrule::check
