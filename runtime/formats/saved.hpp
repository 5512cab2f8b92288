// How a snapshot names what a world holds, and how those names are found again in a world that may have been edited.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dsl/document/document.hpp"
#include "dsl/syntax/make_data.hpp"
#include "runtime/state/world.hpp"

namespace gridrule::formats {

// Where an occupant's fields are: by cell, or in a crowd by slot.
struct Place {
  Cell cell;
  Word slot = 0;
};

Data saved_value(const World& world, const ir::Variable& variable, Place place);
// A crowd's living, oldest first.
std::vector<Word> living_slots(const Crowd& crowd);

// The rest is for loading, and throws InputError.

[[noreturn]] void refuse_misfit(const Span& span, std::string_view what);
// `what` is "field", "global", ..., and `owner` is who has the wanted ones. `all` is where the given ones are.
void match_names(const std::vector<document::Name>& given, const std::vector<std::string>& wanted, const Span& all,
                 std::string_view what, std::string_view owner);

ir::SpeciesId species_on(const ir::Program& program, ir::LayerId layer, const document::Name& name);
// One that may stand in a crowd.
ir::SpeciesId crowd_species(const ir::Program& program, ir::LayerId layer, const document::Name& name);
std::vector<const ir::Variable*> fields_of(const ir::Program& program, ir::SpeciesId species);
// Gives a crowd so many slots.
void make_room(World& world, ir::LayerId layer, Word occupants);

Word word_for(const ir::Program& program, const ir::Variable& variable, std::size_t part, double number,
              const Span& span);
// One for each of the variable's columns.
std::vector<Word> words_for(World& world, const ir::Variable& variable, const Data& value, const Span& span);
void store_value(World& world, const ir::Variable& variable, const Data& value, Place place);
// The mapping must give each of the variables a value, and nothing else one.
void store_values(World& world, const std::vector<const ir::Variable*>& variables, const Data& mapping, Place place,
                  std::string_view what, std::string_view owner);

void allow_keys(const Data& mapping, const std::vector<std::string>& keys);
const Data& entry(const Data& mapping, std::string_view key);
std::span<const Data> items_of(const Data& list);
// None, if the key is left out.
std::span<const Data> items_under(const Data& mapping, std::string_view key);

}  // namespace gridrule::formats
