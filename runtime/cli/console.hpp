// Standard output and standard error.
#pragma once

#include <string_view>
#include <vector>

#include "dsl/source/diagnostic.hpp"
#include "runtime/output/atomic_file.hpp"

namespace gridrule::cli {

using output::OutputClosed;

// These throw OutputClosed, or InputError if the output cannot be written.
void print(std::string_view text);
void flush_output();

void note(std::string_view text);
void report(const Diagnostic& diagnostic);
void report(const std::vector<Diagnostic>& diagnostics);

}  // namespace gridrule::cli
