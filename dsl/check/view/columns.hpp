// How a value is spelled in the columns of a field or global, and in the items of its list.
#pragma once

#include <functional>
#include <vector>

#include "dsl/check/view/variables.hpp"

namespace gridrule::check {

struct ColumnReader {
  std::function<Reg(ir::ColumnId)> read;
  Reg has = Reg::none;  // A flag: the columns mean something.
  bool latest = false;  // In a sync turn, with its own changes.
};
Value decode(Lowering& low, const ir::Variable& variable, const ColumnReader& reader);
// The words for the variable's columns, once the value has passed the checks of its type.
std::vector<Reg> encode(Lowering& low, const ir::Variable& variable, const Assignment& stored);

// As the place or occupant that the variable holds, counted from the current View. The variable learns its layers.
Value as_held(Lowering& low, const std::string& name, const Value& value, const Expr& written);

struct ItemWords {
  std::vector<Reg> words;
  Reg present = Reg::none;  // A nil is no item.
};
ItemWords item_words(Lowering& low, const document::Name& list, const Value& item, const Expr& written);
// Each gives the list, which is made if it was 0.
Reg append_words(Lowering& low, const std::string& list, Reg handle, bool to_draft, const std::vector<Reg>& words);
Reg new_field_list(Lowering& low, const document::Name& list, const Value& items, const Expr& written);

}  // namespace gridrule::check
