// The keys that an event can wait for.
#pragma once

#include "dsl/document/document.hpp"
#include "dsl/source/diagnostic.hpp"

namespace gridrule::check {

void warn_of_unknown_key(const document::Name& event, Diagnostics& diagnostics);

}  // namespace gridrule::check
