// What `gridrule check` adds to the checker.
#pragma once

#include "dsl/document/document.hpp"
#include "runtime/api/include/gridrule/gridrule.hpp"

namespace gridrule {

// Whether a file that cannot run by itself only offers functions, params and species. Throws InputError for a mistake
// that no world could make up for.
bool is_sound_library(document::Document document);

// Throws InputError for what would stop a run while its `start` is placed, such as shares that add up to more than 1.
void try_start(const document::Document& document);

// Throws InputError for a snapshot that could not be resumed.
void check_state(const Model& model, const RunOptions& options = {});

}  // namespace gridrule
