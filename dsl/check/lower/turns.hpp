// Rule lists, and the functions in which a layer's occupants follow them.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "dsl/check/lower/lowering.hpp"
#include "dsl/check/values/locals.hpp"

namespace gridrule::check {

// The first rule whose condition holds fires, and ends the turn.
void lower_rule_list(Lowering& low, std::span<const document::Rule> rules);
// Binds those of a species' `let`s that are used.
void bind_needed_lets(Lowering& low, const document::Species& species, const Sequel& users);
// The View of an occupant whose position and slot are the function's arguments.
View own_view(ir::LayerId layer, std::optional<ir::SpeciesId> species);

// Which of its rules each species follows.
struct Occasion {
  enum class Kind : std::uint8_t { rules, phase, event };

  Kind kind = Kind::rules;
  std::string name = "turn";
};

// Null if there are none of that name.
const document::NamedRules* rules_named(const std::vector<document::NamedRules>& all, std::string_view name);
// Nothing if none of the layer's species acts.
std::optional<ir::Behaviour> lower_behaviour(Model& model, ir::LayerId id, const Occasion& occasion, ir::Update update);

}  // namespace gridrule::check
