// Reading and writing fields and globals, and giving a newborn its fields.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "dsl/check/lower/lowering.hpp"
#include "dsl/check/view/views.hpp"

namespace gridrule::check {

Value read_field(Lowering& low, std::string_view name, const Span& span);
Value read_global(Lowering& low, int index, const Span& span);

struct Assignment {
  document::Name name;
  Value value;  // Of the variable's type.
  const Expr* written = nullptr;
};
// Converts the value in the current View. The first one that is not nil decides the variable's type.
Assignment assignment(Lowering& low, const document::Name& name, const Value& value, const Expr& written);
// To a global, or a field of the current View's occupant. Gives a flag: whether that has the field.
Reg assign(Lowering& low, const Assignment& assignment);

struct Newborn {
  ir::LayerId layer = 0;
  Point point;
  Reg slot = Reg::none;
  Reg species = Reg::none;
  Reg former_species = Reg::none;  // After a `become`: the fields that this had keep their values.
  std::vector<Assignment> given;
  std::optional<int> glyph_field;  // One that a map has stored.
};
void start_fields(Lowering& low, const Newborn& newborn);

// A flag: whether the species in the register has the field.
Reg has_field(Lowering& low, Reg species, ir::LayerId layer, int field);
// In a sync turn.
void set_pending(Lowering& low, ir::ColumnId column, Reg value);

}  // namespace gridrule::check
