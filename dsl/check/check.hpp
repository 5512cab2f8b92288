// From a document to a program: names, types and effects are checked as the rules are lowered.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "dsl/document/document.hpp"
#include "dsl/ir/program.hpp"

namespace gridrule::check {

// Every name that can head a call, for document::ReadOptions.
std::vector<std::string> operator_names();

struct Extras {
  // Becomes the program's last measure, with its parts traced.
  const Expr* condition = nullptr;
  // The turns that begin at this x and y are traced.
  std::optional<std::array<ir::Word, 2>> traced_cell;
};

// Throws InputError with every mistake that it finds.
ir::Program compile(const document::Document& document, const Extras& extras = {});

// A program without species, whose one measure is the expression in the View of a record.
ir::Program compile_expression(const Expr& expression, const Expr& context);

}  // namespace gridrule::check
