// Rewrites a checked document's expressions so that they keep their meaning in one file, and suit its spelling.
#pragma once

#include "dsl/document/write.hpp"

namespace gridrule::formats {

// For JSON, an expression that the list spelling cannot say is left as the text spelling has it.
void respell(document::Document& document, document::Notation notation, bool ruler_names);

}  // namespace gridrule::formats
