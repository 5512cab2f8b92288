// Snapshots: world files that hold their whole state, and go on from it. Everything here throws InputError.
#pragma once

#include <memory>
#include <string>

#include "runtime/formats/export.hpp"
#include "runtime/simulation/simulation.hpp"

namespace gridrule::formats {

// `document` is what the simulation's program was compiled from, with its overrides.
std::string snapshot_text(const document::Document& document, const Observer& observer, Notation notation);

// Goes on from the document's state if it has one, and otherwise from its start. `program` is compiled from it.
std::unique_ptr<Simulation> start_or_resume(const document::Document& document, const ProgramPtr& program,
                                            const SimulationOptions& options);

}  // namespace gridrule::formats
