// Values to and from the data pool.
#include <algorithm>

#include "dsl/check/values/convert.hpp"
#include "dsl/check/values/lists.hpp"
#include "dsl/check/view/points.hpp"
#include "dsl/check/view/views.hpp"
#include "dsl/ir/compass.hpp"

namespace gridrule::check {
namespace {

using ir::DataOp;
using ir::DataPool;
using ir::Datum;

Reg empty_list(Lowering& low) { return low.code.whole(low.program.data.intern({.kind = Datum::Kind::list})); }

Reg pair_handle(Lowering& low, Reg first, Reg second) {
  Reg pair = empty_list(low);
  for (const Reg part : {first, second}) {
    pair = low.code.data(DataOp::append, pair, low.code.data(DataOp::of_number, low.code.to_real(part)));
  }
  return pair;
}

Reg direction_handle(Lowering& low, const Value& value) {
  ir::Builder& code = low.code;
  Reg handle = pair_handle(low, value.x(), value.y());
  for (const ir::NamedDirection& named : ir::named_directions) {
    const Reg matches = code.both(code.equal(value.x(), named.offset.dx), code.equal(value.y(), named.offset.dy));
    handle = code.select(matches, code.whole(low.model.intern(std::string(named.name))), handle);
  }
  return handle;
}

Reg species_handle(Lowering& low, const Value& value) {
  ir::Table names{.entries = {low.model.intern("empty")}};
  for (const ir::Species& species : low.program.species) names.entries.push_back(low.model.intern(species.name));
  return low.code.lookup(low.code.add_table(names), low.code.sub(value.reg(), low.code.whole(ir::any_background)));
}

Reg list_handle(Lowering& low, const Value& value, const Expr& written) {
  ir::Builder& code = low.code;
  if (value.list->form == List::Form::fixed && is_constant(code, value)) {
    return code.whole(low.program.data.intern(constant_datum(low, value, written)));
  }
  const ir::Var handle = code.variable(empty_list(low), DataPool::handles);
  items_of(low, value, written).each([&](const Item& item) {
    code.when(item.present, [&] {
      code.set(handle, code.data(DataOp::append, code.get(handle), to_handle(low, item.value, written)));
    });
  });
  return code.get(handle);
}

Reg present_handle(Lowering& low, const Value& value, const Expr& written) {
  ir::Builder& code = low.code;
  switch (value.kind) {
    case Kind::nil: return code.whole(DataPool::nil_handle);
    case Kind::truth:
      return code.select(value.reg(), code.whole(DataPool::true_handle), code.whole(DataPool::false_handle));
    case Kind::number: return code.data(DataOp::of_number, code.to_real(value.reg()));
    case Kind::direction: return direction_handle(low, value);
    case Kind::spot: {
      const Point at = reported_position(low, value);
      return pair_handle(low, at.x, at.y);
    }
    case Kind::vector: return pair_handle(low, value.x(), value.y());
    case Kind::region: return list_handle(low, convert(low, value, Kind::list, written), written);
    case Kind::species: return species_handle(low, value);
    case Kind::colour: return code.data(DataOp::of_colour, value.reg());
    case Kind::list: return list_handle(low, value, written);
    case Kind::text:
    case Kind::record:
    case Kind::any: return value.reg();
    default: refuse_kind(low, value, "a value", written);
  }
}

Reg absent_handle(ir::Builder& code, const Value& value) {
  return code.select(is_false(code, value), code.whole(DataPool::false_handle), code.whole(DataPool::nil_handle));
}

bool has_key(const Datum& datum, std::string_view key) {
  return datum.find(key) != nullptr ||
         std::ranges::any_of(datum.items, [key](const Datum& item) { return has_key(item, key); });
}

}  // namespace

Value from_datum(Lowering& low, const Datum& datum) {
  ir::Builder& code = low.code;
  switch (datum.kind) {
    case Datum::Kind::nil: return nil(code);
    case Datum::Kind::truth: return truth(code, code.flag(datum.is_true()));
    case Datum::Kind::number: return number(code, datum.number);
    case Datum::Kind::text: return known_text(code, low.program.data.intern(datum));
    case Datum::Kind::record: return make(code, Kind::record, {code.whole(low.program.data.intern(datum))});
    case Datum::Kind::list: break;
  }
  std::vector<Value> items;
  items.reserve(datum.items.size());
  for (const Datum& item : datum.items) items.push_back(from_datum(low, item));
  return dense_list(code, items);
}

Value from_handle(Lowering& low, Reg handle) {
  ir::Builder& code = low.code;
  const auto known = code.known(handle);
  Value value = known ? from_datum(low, low.program.data[*known]) : make(code, Kind::any, {handle});
  return nil_if(code, code.equal(handle, DataPool::nil_handle), std::move(value));
}

Reg to_handle(Lowering& low, const Value& value, const Expr& written) {
  const Reg handle = present_handle(low, value, written);
  return low.code.select(is_absent(low.code, value), absent_handle(low.code, value), handle);
}

Datum constant_datum(Lowering& low, const Value& value, const Expr& written) {
  if (value.kind == Kind::list && value.list->form == List::Form::fixed && low.code.is(value.absent, 0)) {
    Datum list{.kind = Datum::Kind::list};
    for (const Item& item : value.list->items) {
      if (low.code.is(item.present, 1)) list.items.push_back(constant_datum(low, item.value, written));
    }
    return list;
  }
  const auto handle = low.code.known(to_handle(low, value, written));
  if (!handle) refuse(written.span, "a record's value must be known before the run, and this is not");
  return low.program.data[*handle];
}

void emit(Lowering& low, const Value& value, const Expr& written) {
  ir::Builder& code = low.code;
  if (value.kind != Kind::number && value.kind != Kind::list) {
    code.call(ir::Service::emit_datum, {to_handle(low, value, written)});
    return;
  }
  // These stay out of the pool, where a long list would be built up copy by copy.
  const Reg absent = is_absent(code, value);
  code.when(absent, [&] { code.call(ir::Service::emit_datum, {absent_handle(code, value)}); });
  code.when(code.invert(absent), [&] {
    if (value.kind == Kind::number) {
      code.call(ir::Service::emit_number, {code.to_real(value.reg())});
      return;
    }
    code.call(ir::Service::emit_open, {});
    items_of(low, value, written).each([&](const Item& item) {
      code.when(item.present, [&] { emit(low, item.value, written); });
    });
    code.call(ir::Service::emit_close, {});
  });
}

bool may_have_key(const Lowering& low, const Value& record, std::string_view key) {
  const DataPool& pool = low.program.data;
  if (const auto handle = low.code.known(record.reg())) return pool[*handle].find(key) != nullptr;
  // Every record is a constant of the file, though it may come later than this use.
  if (!low.model.names.contains(key) && !ir::direction_named(key) && key != "self" && key != "empty" &&
      key != "anywhere" && key != "pi")
    return true;
  for (Word handle = 0; handle < static_cast<Word>(pool.size()); ++handle) {
    if (has_key(pool[handle], key)) return true;
  }
  return false;
}

Value record_entry(Lowering& low, const Value& record, Reg key) {
  return from_handle(low, low.code.data(DataOp::get, record.reg(), key));
}

}  // namespace gridrule::check
