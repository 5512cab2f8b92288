// From a document to a program: names, types and effects are checked as the rules are lowered.
#pragma once

#include <string>
#include <vector>

#include "dsl/document/document.hpp"
#include "dsl/ir/program.hpp"

namespace gridrule::check {

// Every name that can head a call, for document::ReadOptions.
std::vector<std::string> operator_names();

// Throws InputError with every mistake that it finds. `condition`, if given, becomes the program's last measure.
ir::Program compile(const document::Document& document, const Expr* condition = nullptr);

// A program without species, whose one measure is the expression in the View of a record.
ir::Program compile_expression(const Expr& expression, const Expr& context);

}  // namespace gridrule::check
