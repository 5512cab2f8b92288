// Reading and writing all of a run's cells at once.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "dsl/source/text.hpp"
#include "runtime/api/parts.hpp"
#include "runtime/formats/saved.hpp"

namespace gridrule {
namespace {

// A field of one name, wherever species have it as a number.
class NumberField {
 public:
  NumberField(Observer& observer, const std::string& name) : observer_(observer), area_(observer.bounds()) {
    const ir::Program& program = observer.program();
    std::vector<std::string> names;
    by_species_.resize(program.species.size());
    for (const ir::SpeciesId species : program.declared_species) {
      for (const ir::Variable* variable : formats::fields_of(program, species)) {
        if (variable->kind != ir::Variable::Kind::number || variable->columns.empty()) continue;
        if (names.emplace_back(variable->name) == name) by_species_[species] = variable;
      }
    }
    place_of_name(names, name, "field of numbers");
    if (area_.area() > observer.memory_limit() / sizeof(double)) {
      refuse({}, fmt::format("{}x{} numbers need more than the memory limit", area_.width, area_.height),
             "raise --max-memory", DiagnosticCode::memory_limit);
    }
  }

  [[nodiscard]] std::size_t cells() const { return static_cast<std::size_t>(area_.area()); }

  // Calls visit(index, variable, place) for the topmost occupant of each cell that has it.
  template <class Visit>
  void for_each_holder(const Visit& visit) const {
    for (std::size_t index = 0; index < cells(); ++index) {
      const Cell cell{area_.left + static_cast<Word>(index) % area_.width,
                      area_.top + static_cast<Word>(index) / area_.width};
      for (const Observer::Shown& occupant : observer_.occupants_from_top(cell)) {
        if (by_species_[occupant.species] == nullptr) continue;
        visit(index, *by_species_[occupant.species], occupant);
        break;
      }
    }
  }

 private:
  Observer& observer_;
  Box area_;
  std::vector<const ir::Variable*> by_species_;
};

}  // namespace

std::vector<double> Run::field(const std::string& name) const {
  const NumberField field(*simulation_, name);
  std::vector<double> values(field.cells(), std::nan(""));
  field.for_each_holder([&](std::size_t index, const ir::Variable& variable, const Observer::Shown& occupant) {
    const Word word = simulation_->word(variable.columns[0], occupant);
    const bool real = model_.program().columns[variable.columns[0]].type == ir::Type::real;
    values[index] = real ? ir::real_of(word) : static_cast<double>(word);
  });
  return values;
}

void Run::set_field(const std::string& name, std::span<const double> values) {
  const NumberField field(*simulation_, name);
  if (values.size() != field.cells())
    refuse({}, fmt::format("there are {} cells, and {} values for {}", field.cells(), values.size(), in_quotes(name)));
  // All are checked before any is stored.
  field.for_each_holder([&](std::size_t index, const ir::Variable& variable, const Observer::Shown&) {
    formats::word_for(model_.program(), variable, 0, values[index], {});
  });
  simulation_->change([&](World& world) {
    field.for_each_holder([&](std::size_t index, const ir::Variable& variable, const Observer::Shown& occupant) {
      formats::store_value(world, variable, number_data(values[index]), {occupant.cell, occupant.slot});
    });
  });
}

OccupantTable Run::occupants(const std::string& species) const {
  const ir::Program& program = model_.program();
  const ir::SpeciesId id = program.declared_species[place_of_name(model_.species(), species, "species")];
  OccupantTable table;
  for (const ir::Variable* variable : formats::fields_of(program, id)) table.fields[variable->name];
  simulation_->for_each_occupant([&](const Observer::Shown& occupant) {
    if (occupant.species != id) return;
    table.x.push_back(occupant.cell.x);
    table.y.push_back(occupant.cell.y);
    table.id.push_back(simulation_->id(occupant));
    table.exact_x.push_back(simulation_->position(occupant)[0]);
    table.exact_y.push_back(simulation_->position(occupant)[1]);
    for (const auto& [name, value] : simulation_->fields(occupant)) table.fields[name].push_back(public_value(value));
  });
  return table;
}

}  // namespace gridrule
