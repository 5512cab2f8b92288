#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "dsl/check/lower/tracing.hpp"
#include "dsl/check/operators/operators.hpp"
#include "dsl/check/values/convert.hpp"
#include "dsl/check/view/actions.hpp"
#include "dsl/check/view/list_changes.hpp"

namespace gridrule::check {
namespace {

Value end_of_turn(ir::Builder& code) { return {.kind = Kind::never, .absent = code.flag(true)}; }

void announce(const Call& call, const std::vector<Value>& arguments) {
  Lowering& low = call.low;
  const bool by_another = low.view != low.actor;
  trace(low,
        {ir::TracePoint::Kind::action, call.expr.span, by_another ? "makes another " + call.expr.text : call.expr.text},
        dense_list(call.code, arguments), call.expr);
}

Value outcome(const Call& call, Value result) {
  if (call.low.tracing != Reg::none) {
    call.code.when(call.code.invert(is_true(call.code, result)),
                   [&] { trace(call.low, {ir::TracePoint::Kind::impossible}); });
  }
  return result;
}

Assignment assigned(const Call& call, const document::Name& name, std::size_t index) {
  const Temporarily target(call.low.storing, name.text);
  const Temporarily as_oneself(call.low.as_spot, false);
  return assignment(call.low, name, call.value(index), call[index]);
}

Value lower_set(const Call& call) {
  const document::Name name = call.name(0, "a field or a global");
  return outcome(call, truth(call.code, set_variable(call.low, assigned(call, name, 1), call.expr.operator_span)));
}

// The list's name, and the last argument as an item for it. In a sync turn, changes to the list add up.
Assignment list_item(const Call& call, const std::function<void()>& before_it = [] {}) {
  const document::Name name = call.name(0, "a list");
  require_own_variable(call.low, name.text, call.expr.operator_span);
  const Temporarily target(call.low.storing, call[0].text);
  const Temporarily as_oneself(call.low.as_spot, false);
  before_it();
  Assignment item{name, call.value(call.size() - 1), &call[call.size() - 1]};
  announce(call, {known_text(call.code, call.low.model.intern(name.text)), item.value});
  return item;
}

template <Reg (*Change)(Lowering&, const Assignment&)>
Value changing_list(const Call& call) {
  return outcome(call, truth(call.code, Change(call.low, list_item(call))));
}

template <Reg (*Change)(Lowering&, const Assignment&)>
Value changing_link(const Call& call) {
  require_own(call.low, false, call.expr.operator_span);
  return changing_list<Change>(call);
}

Value lower_set_at(const Call& call) {
  Value index;
  const Assignment item = list_item(call, [&] { index = call.number(1); });
  return outcome(call, truth(call.code, set_at(call.low, item, index, call[1])));
}

std::vector<Assignment> given_fields(const Call& call, std::size_t first, const Value& species) {
  Lowering& low = call.low;
  if ((call.size() - first) % 2 != 0) {
    refuse(call[call.size() - 1].span, fmt::format("'{}' takes fields and their values in pairs", call.expr.text),
           "write " + find_operator(call.expr.text)->form(call.expr.text));
  }
  const Range ids = call.code.range(species.reg());
  std::vector<Assignment> given;
  for (std::size_t i = first; i < call.size(); i += 2) {
    const document::Name name = call.name(i, "a field");
    std::vector<std::string> fields;
    for (Word id = std::max<Word>(ids.lo, 0); id <= ids.hi; ++id) {
      for (const FieldInfo& field : low.model.species[id].fields) fields.push_back(field.source->name.text);
    }
    // A function may be handed any species, and one that lacks the field ignores it.
    if (std::ranges::count(fields, name.text) == 0 &&
        (!species.optional || low.model.find(name.text, Declaration::What::field) == nullptr)) {
      const std::string owner =
          ids.lo == ids.hi && ids.lo > 0 ? "'" + low.program.species[ids.lo].name + "'" : "this species";
      refuse(undeclared(name.span, owner + " has no field", name.text,
                        did_you_mean(name.text, fields, "declare it under the species' 'fields'")));
    }
    if (std::ranges::any_of(given, [&](const Assignment& earlier) { return earlier.name.text == name.text; })) {
      refuse(name.span, fmt::format("'{}' is given twice", name.text), "remove one of them");
    }
    given.push_back(assigned(call, name, i + 1));
  }
  return given;
}

Value lower_become(const Call& call) {
  Lowering& low = call.low;
  ir::Builder& code = call.code;
  const Value species = call.as(Kind::species, 0);
  const View& view = low.viewer(call.expr.operator_span, call.expr.text);
  const bool is_word = call[0].kind == Expr::Kind::name || call[0].kind == Expr::Kind::text;
  const auto named = is_word && !species.optional ? code.known(species.reg()) : std::nullopt;
  if (named == ir::outside)
    refuse(call[0].span, "nobody can become 'outside', which stands beyond the walls", "(die) leaves the cell empty");
  if (named > ir::outside && !view.layers.holds(low.program.species[*named].layer)) {
    const ir::Species& other = low.program.species[*named];
    // For another occupant it is merely impossible, as a function may be meant for several layers.
    low.model.diagnostics.add({.span = call[0].span,
                               .message = fmt::format("'{}' lives on the layer '{}', and 'become' stays on one layer",
                                                      other.name, low.program.layers[other.layer].name),
                               .hint = fmt::format("use (spawn {} here) and then (die)", other.name),
                               .severity = low.view == low.actor ? Severity::error : Severity::warning});
  }
  const std::vector<Assignment> given = given_fields(call, 1, species);
  announce(call, {species});
  const Reg possible = become(low, species, given, call.expr.operator_span);
  return low.view == low.actor && code.is(possible, 1) ? end_of_turn(code) : outcome(call, truth(code, possible));
}

Value lower_die(const Call& call) {
  announce(call, {});
  const Reg possible = die(call.low, call.expr.operator_span);
  return call.low.view == call.low.actor ? end_of_turn(call.code) : outcome(call, truth(call.code, possible));
}

Value lower_move(const Call& call) {
  const Value spot = destination_of(call.low, call.value(0), call[0]);
  announce(call, {spot});
  return outcome(call, truth(call.code, move(call.low, spot, call.expr.operator_span)));
}

Value lower_swap(const Call& call) {
  const Value spot = call.as(Kind::spot, 0);
  announce(call, {spot});
  return outcome(call, truth(call.code, swap(call.low, spot, call.expr.operator_span)));
}

Value lower_spawn(const Call& call) {
  const Value species = call.as(Kind::species, 0);
  const Value place = call.value(1);
  const Value spot = convert(call.low, place, Kind::spot, call[1]);
  const std::vector<Assignment> given = given_fields(call, 2, species);
  announce(call, {species, spot});
  return outcome(
      call,
      spawn(call.low, species,
            place.kind == Kind::direction || place.kind == Kind::vector || place.kind == Kind::text ? place : spot,
            given, call.expr));
}

constexpr Parameter first_fields = arg::zero_or_more(arg::pair("FIELD VALUE", arg::label, arg::value), "[{}]...");

constexpr auto action_rows = std::to_array<Operator>({
    {"set", takes(arg::label, arg::value), Effect::action, "Stores a field, a global or a name from 'let'.",
     "(set energy (+ energy 1))", lower_set},
    {"become", takes(arg::species, first_fields), Effect::action,
     "Changes species in place, keeping the fields that both have. One's own ends the turn.", "(become plant energy 5)",
     lower_become},
    {"die", takes(), Effect::action, "Leaves the cell to the background. One's own ends the turn.",
     "(with (find plant) (die))", lower_die},
    {"move", takes(arg::spot), Effect::action,
     "Goes to that spot on one's own layer, or by that vector, if there is room.", "(move (find empty))", lower_move},
    {"swap", takes(arg::spot), Effect::action, "Trades places with that cell's occupant.", "(swap s)", lower_swap},
    {"spawn", takes(arg::species, arg::spot, first_fields), Effect::action,
     "A newborn in that cell of its own layer, if there is room. Gives its spot.",
     "(spawn self (find empty) energy (/ energy 2))", lower_spawn},
    {"add-to", takes(arg::label, arg::value("X")), Effect::action, "Puts X at the end of a list that can grow.",
     "(add-to friends (find plant))", changing_list<add_to>},
    {"remove-from", takes(arg::label, arg::value("X")), Effect::action,
     "Takes the first item that equals X out of such a list.", "(remove-from friends (find plant))",
     changing_list<remove_from>},
    {"set-at", takes(arg::label, arg::number("INDEX"), arg::value("X")), Effect::action,
     "Replaces one item of a list, counted from 0.", "(set-at genes 0 (random))", lower_set_at},
    {"link", takes(arg::label, arg::spot), Effect::action,
     "Puts each of two occupants in the other's list; false if they are linked already.", "(link friends (find self))",
     changing_link<link>},
    {"unlink", takes(arg::label, arg::spot), Effect::action, "Takes each of two occupants out of the other's list.",
     "(unlink friends (pick friends))", changing_link<unlink>},
});

}  // namespace

std::span<const Operator> action_operators() { return action_rows; }

}  // namespace gridrule::check
