#include "dsl/ir/program.hpp"

#include <algorithm>

namespace gridrule::ir {

std::vector<ColumnId> Layer::occupant_columns() const {
  std::vector<ColumnId> all{species};
  for (const Variable& field : fields) all.insert(all.end(), field.columns.begin(), field.columns.end());
  return all;
}

std::vector<ColumnId> Layer::position_columns() const {
  if (!crowd) return {};
  if (!crowd->exact) return {crowd->x, crowd->y};
  return {crowd->x, crowd->y, (*crowd->exact)[0], (*crowd->exact)[1]};
}

std::vector<SpeciesId> Program::counted_species() const {
  std::vector<SpeciesId> counted = declared_species;
  if (grid.open) std::erase(counted, layers[0].background);
  return counted;
}

bool Program::makes_claims(const Behaviour& behaviour) const {
  return behaviour.destination || footprint(behaviour).services.contains(Service::plan_birth);
}

bool Program::is_cellular(const Pass& pass) const {
  return !pass.is_of_world() && pass.update == Update::sync && !layers[pass.layer].crowd && !makes_claims(pass);
}

bool Program::is_cellular() const {
  std::set<LayerId> seen;
  return std::all_of(passes.begin(), passes.end(),
                     [&](const Pass& pass) { return is_cellular(pass) && seen.insert(pass.layer).second; }) &&
         std::none_of(schedule.begin(), schedule.end(), [](const Stage& stage) { return stage.times || stage.until; });
}

std::vector<const Variable*> Program::variables() const {
  std::vector<const Variable*> all;
  all.reserve(globals.size());
  for (const Variable& global : globals) all.push_back(&global);
  for (const Layer& layer : layers) {
    for (const Variable& field : layer.fields) all.push_back(&field);
  }
  return all;
}

Word Species::glyph_index(Word stored) const {
  const Word last = std::ssize(glyphs) - 1;
  // Only a newborn whose start failed can be out of a whole range.
  if (!glyph_range) return std::clamp<Word>(stored - lowest_glyph_value, 0, last);
  const auto [low, high] = *glyph_range;
  const double share = (std::clamp(real_of(stored), low, high) - low) / (high - low);
  return std::min(static_cast<Word>(share * static_cast<double>(glyphs.size())), last);
}

Word Species::glyph_value(Word index) const {
  if (!glyph_range) return lowest_glyph_value + index;
  // Even steps from end to end, each of which falls within its own glyph's part.
  const auto steps = static_cast<double>(std::max<Word>(std::ssize(glyphs) - 1, 1));
  const auto [low, high] = *glyph_range;
  return word_of(std::min(low + ((high - low) * static_cast<double>(index) / steps), high));
}

}  // namespace gridrule::ir
