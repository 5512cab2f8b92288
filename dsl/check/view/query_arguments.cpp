// Reading a query's WHAT and WHERE.
#include "dsl/check/values/convert.hpp"
#include "dsl/check/view/queries.hpp"
#include "dsl/check/view/regions.hpp"

namespace gridrule::check {

Sought sought(Lowering& low, const Expr& what) {
  ir::Builder& code = low.code;
  Value value = low.lower(what);
  bool without_viewer = false;
  while (value.kind == Kind::where && value.list) {
    without_viewer = true;
    value = Value(value.list->items[0].value);
  }
  if (value.kind == Kind::where) return {.where = value, .without_viewer = without_viewer};
  const auto is_species = [](Kind kind) {
    return common_kind(kind, Kind::species) == Kind::species && kind != Kind::never;
  };
  if (value.kind != Kind::list && !is_species(value.kind)) {
    if (value.kind == Kind::truth) {
      refuse(what.span, "'" + std::string(low.asker) + "' needs a condition to be wrapped in 'where'",
             "write (where CONDITION), which tests it in each candidate's View");
    }
    refuse_kind(low, value, "a species, a list of them, or (where CONDITION)", what);
  }
  std::vector<Item> items{{value, code.flag(true)}};
  if (value.kind == Kind::list && is_short(low, *value.list)) {
    items = unrolled_items(low, *value.list, what);
  } else if (value.kind == Kind::list) {
    // However long the list is, it can name only the species that there are.
    items.clear();
    for (Word id = ir::any_background; id < std::ssize(low.program.species); ++id) {
      const Stream named = mapped(items_of(low, value, what), false, [&](const Item& item) {
        const Value species = convert(low, item.value, Kind::species, what);
        return Item{species,
                    code.both(code.both(item.present, is_present(code, species)), code.equal(species.reg(), id))};
      });
      items.push_back({make(code, Kind::species, {code.whole(id)}), code.less(code.whole(0), count_of(low, named))});
    }
  }
  for (Item& item : items) {
    item.value = convert(low, item.value, Kind::species, what);
    item.present = code.both(code.both(item.present, is_present(code, value)), is_present(code, item.value));
  }
  return {.species = items, .without_viewer = without_viewer};
}

Value where_from(Lowering& low, const Value& value, const Expr& written) {
  const bool says_anywhere = value.choices.size() == 1 && low.program.data[value.choices[0]].text == "anywhere";
  return says_anywhere ? *low.look_up("anywhere", written.span) : value;
}

Value places(Lowering& low, const Expr* where, const Span& span) {
  if (where == nullptr) return neighbourhood(low, low.viewer(span, low.asker).layer);
  Value value = where_from(low, low.lower(*where), *where);
  if (value.kind == Kind::list) return value;
  if (value.kind == Kind::region) return as_where(low, value);
  return dense_list(low.code, {convert(low, value, value.kind == Kind::nil ? Kind::nil : Kind::spot, *where)});
}

}  // namespace gridrule::check
