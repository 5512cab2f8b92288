// From a Document to one file that names no other.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "dsl/document/document.hpp"
#include "dsl/syntax/expression_reader.hpp"

namespace gridrule::document {

enum class Notation : std::uint8_t { yaml, json };

// Reads expressions as they would be read in the written file.
ExpressionReader reader_for(const Document& document, const std::vector<std::string>& operators);

// Every expression keeps its tree: in JSON it is in the list spelling if it can be, and otherwise in the text spelling.
std::string write(const Document& document, Notation notation, const std::vector<std::string>& operators);

}  // namespace gridrule::document
