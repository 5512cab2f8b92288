// Names from `let`, which a `set` may change, and lists that must not change under a name.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "dsl/check/values/stored.hpp"

namespace gridrule::check {

// The code that sees a name.
struct Sequel {
  Sequel() = default;
  Sequel(std::span<const Expr> all) { add(all); }
  void add(std::span<const Expr> all);
  void add(std::span<const document::Rule> rules);

  std::vector<const Expr*> expressions;
  std::vector<std::string_view> set_by_rules;
};

// A copy of a list that the sequel may change; any other value as it is.
Value detached(Lowering& low, const Value& value, const Sequel& sequel, const Expr& written);
void bind_let(Lowering& low, const std::string& name, const Value& value, const Expr& written, const Sequel& sequel,
              std::vector<Lack> lacks = {});
// Null unless an action on that name changes a local. A field or a global comes first.
Settable* settable_named(const Lowering& low, std::string_view name);
// Whether the operator changes the variable that its first argument names.
bool changes_its_label(const Expr& call);

// A loop reads it before its `set` is lowered, so its type is learnt over passes, as a field's is.
// Those that may be impossible give a flag.
class Settable {
 public:
  Settable(Lowering& low, std::string name, const Value& start, const Expr& written);

  [[nodiscard]] Value get() const;
  void set(const Value& value, const Expr& written);
  Reg append(const Value& item, const Expr& written);
  // The index is within the list.
  void replace(Reg index, const Value& item, const Expr& written);

 private:
  [[nodiscard]] Kind kind_with(Kind held, const Value& value, const Expr& written) const;
  bool has_room_for(const ItemLayout& shape, const Expr& written);
  void store(const Value& value, const Expr& written, bool is_start);

  Lowering& low_;
  std::string name_;
  ItemLayout& learnt_;
  ItemLayout shape_;
  std::array<std::optional<ir::Var>, kept_words> variables_;
  Reg list_ = Reg::none;  // It has a list of its own, into which others are copied.
};

}  // namespace gridrule::check
