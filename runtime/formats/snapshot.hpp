// Snapshots: world files that hold their whole state, and go on from it. Everything here throws InputError.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "runtime/formats/export.hpp"
#include "runtime/simulation/simulation.hpp"

namespace gridrule::formats {

// `document` is what the simulation's program was compiled from, with its overrides.
std::string snapshot_text(const document::Document& document, const Simulation& simulation, Notation notation);
// Whole or not at all, in the notation that the path's ending names.
void save_snapshot(const std::filesystem::path& path, const document::Document& document, const Simulation& simulation);

// Goes on from the document's state if it has one, and otherwise from its start. `program` is compiled from it.
std::unique_ptr<Simulation> start_or_resume(const document::Document& document, const ProgramPtr& program,
                                            const SimulationOptions& options);
// Refuses a snapshot that could not be resumed.
void check_state(const document::Document& document, const ProgramPtr& program, const SimulationOptions& options = {});

}  // namespace gridrule::formats
