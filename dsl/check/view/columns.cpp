#include "dsl/check/view/columns.hpp"

#include <fmt/format.h>

#include <limits>

#include "dsl/check/values/convert.hpp"
#include "dsl/check/values/lists.hpp"
#include "dsl/check/view/occupants.hpp"
#include "dsl/check/view/points.hpp"

namespace gridrule::check {
namespace {

using ir::Service;
using Stored = ir::Variable::Kind;

Reg finite(Lowering& low, const Assignment& stored, const Value& value) {
  ir::Builder& code = low.code;
  Reg fit = is_present(code, value);
  if (code.is_real(value.reg()) && !code[value.reg()].finite) {
    fit = code.pure(Op::real_less, code.pure(Op::abs, real_of(code, value)),
                    code.real(std::numeric_limits<double>::infinity()));
  }
  low.fail_if(
      code.invert(fit),
      {stored.written->span, fmt::format("'{}' cannot hold {{}}", stored.name.text),
       stored.value.kind != Kind::vector ? "give it a finite number; (or X 0) puts 0 in place of nil"
                                         : "give it a finite vector; (or X (vector 0 0)) puts one in place of nil"},
      real_of(code, value));
  return code.to_real(value.reg());
}

Value decode_place(Lowering& low, const ir::Variable& variable, Reg layer, Point position) {
  ir::Builder& code = low.code;
  const ir::Grid& grid = low.program.grid;
  Value spot = spot_at(low,
                       {code.to_whole(position.x, grid.wrap_x ? grid.columns() : offsets),
                        code.to_whole(position.y, grid.wrap_y ? grid.rows() : offsets)},
                       0);
  spot.parts[2] = code.clamp(layer, variable.layers);
  spot.meant = Meant::place;
  if (!variable.has_points) return spot;
  const Point centre = place_of_spot(low, spot);
  spot.parts[5] = code.invert(
      code.both(code.pure(Op::real_equal, centre.x, position.x), code.pure(Op::real_equal, centre.y, position.y)));
  // At a cell's centre the two are stored alike, and differ only among exact positions.
  for (Word id = variable.layers.lo; id <= variable.layers.hi; ++id) {
    if (low.program.layers[id].is_exact()) spot.parts[5] = code.either(spot.parts[5], code.equal(spot.layer(), id));
  }
  spot.parts[6] = position.x;
  spot.parts[7] = position.y;
  return spot;
}

std::vector<Reg> spot_words(Lowering& low, Stored holds, const Value& spot) {
  ir::Builder& code = low.code;
  if (holds == Stored::occupant) return {code.select(spot.absent, code.whole(0), spot.id())};
  const Point at = place_of_spot(low, spot);
  return {code.select(spot.absent, code.whole(-1), spot.layer()), code.select(spot.absent, code.real(0), at.x),
          code.select(spot.absent, code.real(0), at.y)};
}

Value decode_field_list(Lowering& low, const ir::Variable& variable, const ColumnReader& reader) {
  ir::Builder& code = low.code;
  // A species that lacks the field has a stale handle there.
  const Reg handle = code.select(reader.has, reader.read(variable.columns[0]), code.whole(0));
  const Reg draft = code.flag(reader.latest);
  const auto item_at = [&low, &code, variable, handle, draft](Reg place) {
    const auto word = [&](Word part, const ir::Register& holds) {
      const Reg index = code.add(code.mul(place, code.whole(variable.item_size())), code.whole(part));
      return code.ask(Service::field_list_word, {handle, draft, index}, holds);
    };
    const ir::Register real{.type = ir::Type::real, .finite = true};
    if (variable.holds == Stored::number) return Item{number(code, word(0, real)), code.flag(true)};
    return Item{variable.holds == Stored::place
                    ? decode_place(low, variable, word(0, {}), {word(1, real), word(2, real)})
                    : located(low, word(0, {.range = ir::id_range}), variable.layers),
                code.flag(true)};
  };
  List list{.form = List::Form::computed};
  if (variable.kind == Stored::numbers) {
    std::vector<Item> items;
    items.reserve(variable.length);
    for (Word place = 0; place < variable.length; ++place) items.push_back(item_at(code.whole(place)));
    list = *fixed_list(code, std::move(items)).list;
  } else {
    const Reg words = code.ask(Service::field_list_length, {handle, draft}, {.range = {0, exact_numbers.hi / 4}});
    list.places = code.pure(Op::div, words, code.whole(variable.item_size()));
  }
  list.item_at = item_at;
  // What a sync turn changes is a draft.
  list.live = low.pending && !reader.latest ? "(before the pass)" : variable.name;
  list.loses_the_dead = variable.refers_to_occupants() && !low.pending;
  return list_of(code, std::move(list));
}

std::vector<Reg> encode_numbers(Lowering& low, const ir::Variable& variable, const Assignment& stored) {
  ir::Builder& code = low.code;
  const Value& value = stored.value;
  const Expr& written = *stored.written;
  const Value found = nil_with(code, value, number(code, length_of(low, value, written)));
  low.fail_if(code.either(value.absent, code.invert(code.equal(found.reg(), variable.length))),
              {written.span,
               fmt::format("'{}' holds {} numbers, and the length of this is {{}}", variable.name, variable.length)},
              real_of(code, found));
  const auto word_at = [&](Reg index) {
    return finite(low, stored, convert(low, item_by_index(low, value, index, written), Kind::number, written));
  };
  std::vector<Reg> words;
  const ir::Var handle = code.variable(code.whole(0), ir::slot_range);
  const auto add = [&](Reg index) {
    words.push_back(word_at(index));
    if (variable.holds) code.set(handle, append_words(low, variable.name, code.get(handle), false, {words.back()}));
  };
  if (variable.holds && value.list->dense && (value.list->form != List::Form::fixed || value.list->item_at)) {
    code.repeat(code.whole(variable.length), add);
  } else {
    for (Word i = 0; i < variable.length; ++i) add(code.whole(i));
  }
  return variable.holds ? std::vector{code.get(handle)} : words;
}

void learn_layers(Lowering& low, const std::string& name, const Value& spot, const Expr& written) {
  if (low.code.is(spot.absent, 1)) return;
  StoredType& type = low.model.types[name];
  const Range own = low.code.range(spot.layer());
  const Range layers = hull(own, type.layers.value_or(own));
  const bool has_points = type.has_points || !low.code.is(spot.is_point(), 0);
  low.model.stale = low.model.stale || type.layers != layers || type.has_points != has_points;
  type.layers = layers;
  type.has_points = has_points;
  const ir::Layer& layer = low.program.layers[own.lo];
  if (type.holds == Stored::occupant && own.lo == own.hi && layer.last_species == layer.background) {
    low.model.diagnostics.add(
        {written.span,
         fmt::format("'{}' is for occupants, but the layer '{}' has only its background, which is nobody", name,
                     layer.name),
         "remember cells as places: start it with (cell 0 0), or with 'holds: places'"});
  }
}

}  // namespace

Value decode(Lowering& low, const ir::Variable& variable, const ColumnReader& reader) {
  ir::Builder& code = low.code;
  const Kind kind = low.model.types[variable.name].kind;
  if (kind == Kind::nil) {
    low.model.used_without_type.insert(variable.name);
    return nil(code);
  }
  if (variable.holds) return decode_field_list(low, variable, reader);
  std::vector<Value> numbers;
  numbers.reserve(variable.columns.size());
  for (const ir::ColumnId column : variable.columns) numbers.push_back(number(code, reader.read(column)));
  if (kind == Kind::list) return dense_list(code, numbers);
  if (kind == Kind::number) return numbers[0];

  const Reg first = numbers[0].reg();
  if (kind == Kind::vector) return vector_of(code, {first, numbers[1].reg()});
  if (variable.kind == Stored::occupant) return located(low, first, variable.layers);
  if (variable.kind == Stored::place)
    return nil_if(code, code.less(first, code.whole(0)),
                  decode_place(low, variable, first, {code.to_real(numbers[1].reg()), code.to_real(numbers[2].reg())}));
  const Range range = low.program.columns[variable.columns[0]].range;
  Value value = make(code, kind, {first});
  if (variable.kind != Stored::datum) value.parts[0] = code.clamp(first, {range.lo + 1, range.hi});
  if (kind == Kind::truth) value.parts[0] = code.equal(first, ir::DataPool::true_handle);
  if (kind == Kind::direction) value.parts[1] = numbers[1].reg();
  value.absent = code.equal(first, range.lo);
  value.optional = true;
  return value;
}

std::vector<Reg> encode(Lowering& low, const ir::Variable& variable, const Assignment& stored) {
  ir::Builder& code = low.code;
  const Value& value = stored.value;
  if (value.kind == Kind::nil) return {};
  if (variable.kind == Stored::list) return {stored.field_list};
  if (value.kind == Kind::list) return encode_numbers(low, variable, stored);
  if (value.kind == Kind::spot) return spot_words(low, variable.kind, value);
  if (value.kind == Kind::vector) {
    const Reg x = finite(low, stored, nil_with(code, value, number(code, value.x())));
    return {x, finite(low, stored, number(code, value.y()))};
  }
  const ir::Column& column = low.program.columns[variable.columns[0]];
  if (value.kind == Kind::number) {
    return {column.type == ir::Type::real ? finite(low, stored, value) : floored(low, value, column.range)};
  }
  if (variable.kind == Stored::datum) {
    const Reg handle = to_handle(low, value, *stored.written);
    return {value.kind == Kind::truth || value.kind == Kind::any
                ? handle
                : code.select(value.absent, code.whole(ir::DataPool::nil_handle), handle)};
  }
  std::vector<Reg> words{code.select(value.absent, code.whole(column.range.lo), value.reg())};
  if (value.kind == Kind::direction) words.push_back(code.select(value.absent, code.whole(0), value.y()));
  return words;
}

Value as_held(Lowering& low, const std::string& name, const Value& value, const Expr& written) {
  ir::Builder& code = low.code;
  Value spot;
  if (low.model.types[name].holds == Stored::occupant) {
    spot = occupant_spot(low, value, written);
    if (code.is(spot.absent, 1)) return spot;
    spot.parts[4] = id_at(low, spot, written);
    spot.parts[5] = code.flag(false);
    spot = nil_if(code, code.equal(spot.id(), 0), spot);
  } else {
    spot = is_exact_viewer(low) || needs_vector(low, value) ? point_at(low, value, written)
                                                            : convert(low, value, Kind::spot, written);
  }
  learn_layers(low, name, spot, written);
  return spot;
}

ItemWords item_words(Lowering& low, const document::Name& list, const Value& item, const Expr& written) {
  ir::Builder& code = low.code;
  const Stored holds = low.model.types[list.text].holds.value_or(Stored::number);
  const Kind kind = holds == Stored::number ? Kind::number : Kind::spot;
  if (item.kind != Kind::vector && !common_kind(item.kind, kind)) {
    const char* held = holds == Stored::number ? "numbers" : (holds == Stored::place ? "places" : "occupants");
    refuse(written.span, fmt::format("'{}' holds {}, and this is {}", list.text, held, describe(item.kind)),
           "a list in a field or global holds numbers, places or occupants");
  }
  if (holds == Stored::number) {
    const Value value = convert(low, item, Kind::number, written);
    return {{finite(low, {list, value, &written}, value)}, code.flag(true)};
  }
  const Value spot = as_held(low, list.text, item, written);
  return {spot_words(low, holds, spot), is_present(code, spot)};
}

Reg append_words(Lowering& low, const std::string& list, Reg handle, bool to_draft, const std::vector<Reg>& words) {
  ir::Builder& code = low.code;
  const Reg of_ids = code.flag(low.model.types[list].holds == Stored::occupant);
  for (const Reg word : words)
    handle =
        code.call(Service::field_list_append, {handle, code.flag(to_draft), word, of_ids}, {.range = ir::slot_range});
  return handle;
}

Reg new_field_list(Lowering& low, const document::Name& list, const Value& items, const Expr& written) {
  ir::Builder& code = low.code;
  const ir::Var handle = code.variable(code.whole(0), ir::slot_range);
  items_of(low, items, written).each([&](const Item& item) {
    code.when(item.present, [&] {
      const ItemWords added = item_words(low, list, item.value, written);
      code.when(added.present,
                [&] { code.set(handle, append_words(low, list.text, code.get(handle), false, added.words)); });
    });
  });
  return code.get(handle);
}

}  // namespace gridrule::check
