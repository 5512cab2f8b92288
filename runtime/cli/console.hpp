// Standard output and standard error.
#pragma once

#include <exception>
#include <string_view>
#include <vector>

#include "dsl/source/diagnostic.hpp"

namespace gridrule::cli {

// Whoever read the output has gone, which is no error.
struct OutputClosed : std::exception {};

// These throw OutputClosed, or InputError if the output cannot be written.
void print(std::string_view text);
void flush_output();

void note(std::string_view text);
void report(const Diagnostic& diagnostic);
void report(const std::vector<Diagnostic>& diagnostics);

}  // namespace gridrule::cli
