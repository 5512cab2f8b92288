// Where one kind of value serves for another.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "dsl/check/lower/lowering.hpp"

namespace gridrule::check {

// Throws, pointing at `written`, if the value cannot serve. A nil gives a nil of that kind.
Value convert(Lowering& low, const Value& value, Kind kind, const Expr& written);
[[noreturn]] void refuse_kind(const Lowering& low, const Value& value, std::string_view wanted, const Expr& written);
// For a text that was probably meant as the variable of that name.
std::string hint_to_read(std::string_view name);
// The kind that both can serve as.
std::optional<Kind> common_kind(Kind a, Kind b);

// A number as a position, offset, index or length: floored, and clamped to the range.
Reg floored(Lowering& low, const Value& value, Range range);
// A number that is known before the run, as a whole one.
Word constant_whole(Lowering& low, const Expr& expr, std::string_view what, Range allowed);
Value empty_species(Lowering& low);

Value from_datum(Lowering& low, const ir::Datum& datum);
Value from_handle(Lowering& low, Reg handle);
Reg to_handle(Lowering& low, const Value& value, const Expr& written);
ir::Datum constant_datum(Lowering& low, const Value& value, const Expr& written);
// Makes the value the function's result.
void emit(Lowering& low, const Value& value, const Expr& written);

bool may_have_key(const Lowering& low, const Value& record, std::string_view key);
Value record_entry(Lowering& low, const Value& record, Reg key);

// Flags. Equality is deep, and nil equals itself; an order comparison with nil is false.
Reg equal(Lowering& low, const Value& a, const Value& b, const Expr& written);
Reg less(Lowering& low, const Value& a, const Value& b, bool or_equal, const Expr& left, const Expr& right);

}  // namespace gridrule::check
