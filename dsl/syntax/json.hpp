// JSON, with positions.
#pragma once

#include <optional>

#include "dsl/source/diagnostic.hpp"
#include "dsl/syntax/data.hpp"

namespace gridrule {

// Repeated keys go to `mistakes`; what stops the reading is thrown.
Data parse_json(const SourcePtr& source, Diagnostics& mistakes);
// The same, but gives nothing if the source is not JSON.
std::optional<Data> parse_if_json(const SourcePtr& source, Diagnostics& mistakes);

}  // namespace gridrule
