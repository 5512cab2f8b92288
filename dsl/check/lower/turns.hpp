// Rule lists, and the functions in which a layer's occupants follow them.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "dsl/check/lower/lowering.hpp"

namespace gridrule::check {

// The first rule whose condition holds fires, and ends the turn.
void lower_rule_list(Lowering& low, std::span<const document::Rule> rules);
// Binds those of a species' `let`s that the expressions use.
void bind_needed_lets(Lowering& low, const document::Species& species, std::vector<const Expr*> users);
// The View of an occupant whose position and slot are the function's arguments.
View own_view(ir::LayerId layer, std::optional<ir::SpeciesId> species);

// A layer's turn, or with `event` its answer to that. Nothing if none of its species acts.
std::optional<ir::Behaviour> lower_behaviour(Model& model, ir::LayerId id, const std::optional<std::string>& event);

}  // namespace gridrule::check
