#include "dsl/check/view/variables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "dsl/check/values/convert.hpp"
#include "dsl/check/values/lists.hpp"
#include "dsl/check/view/lacks.hpp"
#include "dsl/source/limits.hpp"

namespace gridrule::check {
namespace {

using What = Declaration::What;
using Reader = std::function<Reg(ir::ColumnId)>;

Value decode(Lowering& low, const ir::Variable& variable, const Reader& read) {
  ir::Builder& code = low.code;
  const Kind kind = low.model.types[variable.name].kind;
  if (kind == Kind::nil) {
    low.model.used_without_type.insert(variable.name);
    return nil(code);
  }
  std::vector<Value> numbers;
  numbers.reserve(variable.columns.size());
  for (const ir::ColumnId column : variable.columns) numbers.push_back(number(code, read(column)));
  if (kind == Kind::list) return dense_list(code, numbers);
  if (kind == Kind::number) return numbers[0];

  const Reg first = numbers[0].reg();
  const Range range = low.program.columns[variable.columns[0]].range;
  Value value = make(code, kind, {first});
  if (variable.kind != ir::Variable::Kind::datum) value.parts[0] = code.clamp(first, {range.lo + 1, range.hi});
  if (kind == Kind::truth) value.parts[0] = code.equal(first, ir::DataPool::true_handle);
  if (kind == Kind::direction) value.parts[1] = numbers[1].reg();
  value.absent = code.equal(first, range.lo);
  value.optional = true;
  return value;
}

Reg finite(Lowering& low, const Assignment& stored, const Value& value) {
  ir::Builder& code = low.code;
  Reg fit = is_present(code, value);
  if (code.is_real(value.reg()) && !code[value.reg()].finite) {
    fit = code.pure(Op::real_less, code.pure(Op::abs, real_of(code, value)),
                    code.real(std::numeric_limits<double>::infinity()));
  }
  low.fail_if(code.invert(fit),
              {stored.written->span, fmt::format("'{}' cannot hold {{}}", stored.name.text),
               "give it a finite number; (or X 0) puts 0 in place of nil"},
              real_of(code, value));
  return code.to_real(value.reg());
}

// The words for the variable's columns, once the value has passed the checks of its type.
std::vector<Reg> encode(Lowering& low, const ir::Variable& variable, const Assignment& stored) {
  ir::Builder& code = low.code;
  const Value& value = stored.value;
  if (value.kind == Kind::nil) return {};
  if (value.kind == Kind::list) {
    const Word length = std::ssize(variable.columns);
    const Value found = nil_with(code, value, number(code, length_of(low, value, *stored.written)));
    low.fail_if(code.either(value.absent, code.invert(code.equal(found.reg(), length))),
                {stored.written->span,
                 fmt::format("'{}' holds {} numbers, and the length of this is {{}}", variable.name, length)},
                real_of(code, found));
    std::vector<Reg> words;
    for (Word i = 0; i < length; ++i) {
      const Value item = item_by_index(low, value, code.whole(i), *stored.written);
      words.push_back(finite(low, stored, convert(low, item, Kind::number, *stored.written)));
    }
    return words;
  }
  const ir::Column& column = low.program.columns[variable.columns[0]];
  if (value.kind == Kind::number) {
    return {column.type == ir::Type::real ? finite(low, stored, value) : floored(low, value, column.range)};
  }
  if (variable.kind == ir::Variable::Kind::datum) {
    const Reg handle = to_handle(low, value, *stored.written);
    return {value.kind == Kind::truth || value.kind == Kind::any
                ? handle
                : code.select(value.absent, code.whole(ir::DataPool::nil_handle), handle)};
  }
  std::vector<Reg> words{code.select(value.absent, code.whole(column.range.lo), value.reg())};
  if (value.kind == Kind::direction) words.push_back(code.select(value.absent, code.whole(0), value.y()));
  return words;
}

Reg is_one_of(Lowering& low, Reg species, ir::LayerId id, const std::function<bool(const SpeciesInfo&)>& test) {
  ir::Builder& code = low.code;
  const ir::Layer& layer = low.program.layers[id];
  Reg any = code.flag(false);
  for (Word first = layer.background, last = first; first <= layer.last_species; first = last = last + 1) {
    if (!test(low.model.species[first])) continue;
    while (last < layer.last_species && test(low.model.species[last + 1])) ++last;
    any = code.either(any, first == last ? code.equal(species, first) : code.within(species, {first, last}));
  }
  return any;
}

void check_ranges(Lowering& low, const View& view, int field, const Assignment& stored) {
  ir::Builder& code = low.code;
  const ir::Layer& layer = low.program.layers[view.layer];
  const Value& value = stored.value;
  std::vector<Range> checked;
  for (ir::SpeciesId species = layer.background; species <= layer.last_species; ++species) {
    const FieldInfo* info = low.model.species[species].field(field);
    if (info == nullptr || !info->range || std::ranges::count(checked, *info->range) > 0) continue;
    const Range range = checked.emplace_back(*info->range);
    const Reg applies = is_one_of(low, species_of(low, view), view.layer, [&](const SpeciesInfo& other) {
      return other.field(field) != nullptr && other.field(field)->range == range;
    });
    const Reg fits = code.is_real(value.reg())
                         ? code.pure(Op::real_equal, code.to_real(floored(low, value, range)), value.reg())
                         : code.within(value.reg(), range);
    low.fail_if(
        code.both(applies, code.invert(code.both(fits, is_present(code, value)))),
        {stored.written->span,
         fmt::format("'{}' holds a whole number from {} to {}, and this is {{}}", stored.name.text, range.lo, range.hi),
         "keep it in range with 'clamp', 'mod' or 'round', or widen the range"},
        real_of(code, value));
  }
}

std::vector<Reg> place_of(Lowering& low, const View& view, bool for_store) {
  if (low.program.layers[view.layer].crowd) return {view.slot};
  const Point at = for_store ? on_the_grid(low, point_of(low, view)) : point_of(low, view);
  return {at.x, at.y};
}

// Nothing if only another of the layers that this code serves has the field.
std::optional<int> field_in_view(Lowering& low, const View& view, std::string_view name, const Span& span) {
  if (const auto field = low.model.field_index(view.layer, name)) return field;
  std::string home;
  for (ir::LayerId layer = 0; layer < std::ssize(low.program.layers); ++layer) {
    if (!low.model.field_index(layer, name)) continue;
    if (view.layers.holds(layer)) return std::nullopt;
    home = low.program.layers[layer].name;
  }
  refuse(span, fmt::format("no species on the layer '{}' has a field '{}'", low.program.layers[view.layer].name, name),
         fmt::format("it is on the layer '{0}'; reach that with (on {0} here) or (on {0} anywhere)", home));
}

void decide_type(Lowering& low, const std::string& name, const Value& value, const Expr& written) {
  StoredType& type = low.model.types[name];
  Kind kind = value.kind == Kind::spot ? Kind::direction : value.kind;
  if (kind == Kind::nil && value.is_false != Reg::none) kind = Kind::truth;
  if (kind >= Kind::where) refuse_kind(low, value, "a value", written);
  // In the list spelling a direction, species or colour starts out as a text.
  const bool sharper = type.kind == Kind::text && kind < Kind::text && common_kind(kind, Kind::text) == kind;
  if (kind == Kind::nil || (type.kind != Kind::nil && !sharper)) return;

  Word length = 0;
  if (kind == Kind::list) {
    length = value.list->dense ? low.code.known(value.list->places).value_or(0) : 0;
    if (length < 1 || length > max_field_length) {
      refuse(written.span,
             fmt::format("a list in a field or global has a fixed length, from 1 to {}", max_field_length),
             "start it with a list such as [0 0 0], or (collect [i (range 10)] 0)");
    }
  }
  type = {kind, length, written.span};
  low.model.stale = low.model.stale || sharper || low.pending || low.model.used_without_type.contains(name);
  low.model.add_columns(name);
  if (low.pending) give_up();  // The turn has no room for the new columns; the next pass will.
}

// A column that an earlier rule of this turn added is missing until the next pass.
auto pending_column(const Lowering& low, ir::ColumnId column) {
  if (!low.pending->columns.contains(column)) give_up();
  return low.pending->columns.at(column);
}

// In a sync turn, a newborn sees its own fields, and changes to a field add up. All else is the state before the pass.
bool reads_latest(const Lowering& low, const View& view, std::string_view field, ir::ColumnId column) {
  if (!low.pending) return false;
  const bool adds_up = &view == low.actor && !low.as_spot && field == low.storing;
  return view.started || (adds_up && (low.in_loop || low.pending->changed.contains(column)));
}

void start_fields_of(Lowering& low, const Newborn& newborn, ir::SpeciesId species) {
  ir::Builder& code = low.code;
  View view{.layer = newborn.layer,
            .x = newborn.point.x,
            .y = newborn.point.y,
            .slot = newborn.slot,
            .species = species,
            .started = std::set<int>{},
            .layers = {newborn.layer, newborn.layer}};
  const Temporarily entered(low.view, &view);
  const Temporarily acting(low.actor, &view);
  const Temporarily own_names(low.locals, nullptr);
  const Temporarily no_record(low.record, std::nullopt);
  const Temporarily unfiltered(low.neighbours, std::nullopt);
  const Temporarily no_actions(low.actionless, "a field's start");
  const auto keeps = [&](const FieldInfo& field) {
    return newborn.former_species != Reg::none ? has_field(low, newborn.former_species, newborn.layer, field.index)
                                               : code.flag(false);
  };

  std::vector<const FieldInfo*> to_start;
  for (const FieldInfo& field : low.model.species[species].fields) {
    const auto given =
        std::ranges::find(newborn.given, field.source->name.text, [](const Assignment& a) { return a.name.text; });
    if (given != newborn.given.end()) assign(low, *given);
    if (given == newborn.given.end() && field.index != newborn.glyph_field) to_start.push_back(&field);
    if (to_start.empty() || to_start.back() != &field || code.is(keeps(field), 1)) view.started->insert(field.index);
  }
  for (const FieldInfo* field : to_start) {
    const document::Name& name = field->source->name;
    const Expr& start = field->source->start;
    const Temporarily key(low.asker, name.text);
    low.model.diagnostics.attempt([&] {
      code.when(code.invert(keeps(*field)), [&] { assign(low, assignment(low, name, low.lower(start), start)); });
    });
    view.started->insert(field->index);
    if (!field->range) continue;
    code.when(keeps(*field), [&] {
      check_ranges(low, view, field->index, {name, read_field(low, name.text, name.span), &(*field->source->range)[0]});
    });
  }
}

}  // namespace

Reg has_field(Lowering& low, Reg species, ir::LayerId layer, int field) {
  return is_one_of(low, species, layer, [field](const SpeciesInfo& info) { return info.field(field) != nullptr; });
}

Value read_field(Lowering& low, std::string_view name, const Span& span) {
  ir::Builder& code = low.code;
  const View& view = low.viewer(span, name);
  const auto field = field_in_view(low, view, name, span);
  const Reg has = field ? has_field(low, species_of(low, view), view.layer, *field) : code.flag(false);
  if (view.lacks_field) note_lack(low, {*view.lacks_field, code.invert(has)});
  if (!field) return nil(code);
  if (view.started && code.is(has, 1) && !view.started->contains(*field)) {
    refuse(span, fmt::format("'{}' has no value yet", name),
           "fields start in the order written, so declare it earlier");
  }
  const Value value = decode(low, low.program.layers[view.layer].fields[*field], [&](ir::ColumnId column) {
    return reads_latest(low, view, name, column) ? code.get(pending_column(low, column))
                                                 : code.load(column, place_of(low, view, false));
  });
  return view.species && code.is(has, 1) ? value : nil_if(code, code.invert(has), value);
}

Value read_global(Lowering& low, int index, const Span& span) {
  const ir::Variable& global = low.program.globals[index];
  low.require_running(span, global.name);
  if (index >= low.globals_started) {
    refuse(span, fmt::format("'{}' has no value yet", global.name),
           "globals start in the order written, so declare it earlier");
  }
  return decode(low, global, [&](ir::ColumnId column) { return low.code.load(column, {}); });
}

Assignment assignment(Lowering& low, const document::Name& name, const Value& value, const Expr& written) {
  Model& model = low.model;
  Lowering::require_reachable(value, name.span);
  if (model.find(name.text, What::field) == nullptr && model.find(name.text, What::global) == nullptr) {
    if (model.find(name.text, What::param) != nullptr) {
      refuse(name.span, fmt::format("'{}' is a param, which stays the same through a run", name.text),
             "declare it under 'globals' to change it");
    }
    std::vector<std::string> names = model.names_of(What::field);
    std::ranges::copy(model.names_of(What::global), std::back_inserter(names));
    refuse(undeclared(name.span, "there is no field or global", name.text,
                      did_you_mean(name.text, names, "declare it under the species' 'fields', or under 'globals'")));
  }
  decide_type(low, name.text, value, written);
  const StoredType& type = model.types[name.text];
  if (type.kind == Kind::nil) {
    model.used_without_type.insert(name.text);
    return {name, nil(low.code), &written};
  }
  const bool is_false_alone = value.kind == Kind::truth && type.kind != Kind::any && type.kind != Kind::truth;
  const bool suits = value.kind == Kind::any || (common_kind(type.kind, value.kind) == type.kind && !is_false_alone);
  if (!suits) {
    throw InputError(
        {{written.span,
          fmt::format("'{}' holds {}, and this is {}", name.text, describe(type.kind), describe(value.kind)),
          "a field or global has one type throughout a world",
          {{type.decided_at, "it gets its type here"}}}});
  }
  const Value converted = convert(low, value, type.kind, written);
  const auto length = value.kind == Kind::list && value.list->dense ? low.code.known(value.list->places) : std::nullopt;
  if (type.kind == Kind::list && length && *length != type.length) {
    refuse(written.span, fmt::format("'{}' holds {} numbers, and this has {}", name.text, type.length, *length),
           "(push LIST X) adds a number and keeps the length");
  }
  return {name, converted, &written};
}

void set_pending(Lowering& low, ir::ColumnId column, Reg value) {
  low.code.set(pending_column(low, column), value);
  low.pending->written.insert(column);
  low.pending->changed.insert(column);
}

Reg assign(Lowering& low, const Assignment& assignment) {
  ir::Builder& code = low.code;
  const document::Name& name = assignment.name;
  if (const Declaration* global = low.model.find(name.text, What::global)) {
    const ir::Variable& variable = low.program.globals[global->index];
    const std::vector<Reg> words = encode(low, variable, assignment);
    for (std::size_t i = 0; i < words.size(); ++i) code.store(variable.columns[i], {}, words[i]);
    return code.flag(true);
  }
  const View& view = low.viewer(name.span, name.text);
  const auto field = field_in_view(low, view, name.text, name.span);
  if (!field) return code.flag(false);
  const ir::Variable& variable = low.program.layers[view.layer].fields[*field];
  const Reg has = has_field(low, species_of(low, view), view.layer, *field);
  code.when(has, [&] {
    check_ranges(low, view, *field, assignment);
    const std::vector<Reg> words = encode(low, variable, assignment);
    for (std::size_t i = 0; i < words.size(); ++i) {
      low.pending ? set_pending(low, variable.columns[i], words[i])
                  : code.store(variable.columns[i], place_of(low, view, true), words[i]);
    }
  });
  return has;
}

void start_fields(Lowering& low, const Newborn& newborn) {
  const ir::Layer& layer = low.program.layers[newborn.layer];
  for (ir::SpeciesId species = layer.background; species <= layer.last_species; ++species) {
    if (low.model.species[species].fields.empty()) continue;
    low.code.when(low.code.equal(newborn.species, species), [&] { start_fields_of(low, newborn, species); });
  }
}

}  // namespace gridrule::check
