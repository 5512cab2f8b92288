// What `gridrule check` adds to the checker.
#pragma once

#include <optional>

#include "dsl/document/document.hpp"
#include "dsl/source/diagnostic.hpp"
#include "runtime/api/include/gridrule/gridrule.hpp"

namespace gridrule {

// A file that cannot run by itself, and only offers functions, params and species.
struct SoundLibrary {
  // Its first error as a world. Without species it was never meant as one, and has none.
  std::optional<Diagnostic> obstacle;
};

// Gives nothing for any other file. Throws InputError for a mistake that no world could make up for.
std::optional<SoundLibrary> as_sound_library(document::Document document);

// Throws InputError for what would stop a run while its `start` is placed, such as shares that add up to more than 1.
void try_start(const document::Document& document);

// Throws InputError for a snapshot that could not be resumed.
void check_state(const Model& model, const RunOptions& options = {});

}  // namespace gridrule
