// What a name means: locals, then the View's record, then declarations, then the language's own words.
#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "dsl/check/lower/lowering.hpp"
#include "dsl/check/operators/operators.hpp"
#include "dsl/check/values/convert.hpp"
#include "dsl/check/values/locals.hpp"
#include "dsl/check/view/geometry.hpp"
#include "dsl/check/view/lacks.hpp"
#include "dsl/check/view/queries.hpp"
#include "dsl/check/view/variables.hpp"
#include "dsl/check/view/views.hpp"
#include "dsl/ir/compass.hpp"

namespace gridrule::check {

std::optional<Value> Lowering::look_up(std::string_view name, const Span& span) {
  if (auto local = look_up_local(name, span)) return local;
  if (record && may_have_key(*this, *record, name)) {
    return record_entry(*this, *record, code.whole(model.intern(std::string(name))));
  }
  if (auto declared = look_up_declared(name, span)) return declared;
  return look_up_built_in(name, span);
}

std::optional<Value> Lowering::look_up_local(std::string_view name, const Span& span) {
  for (const Local* local = locals.get(); local != nullptr; local = local->outer.get()) {
    if (local->name != name) continue;
    if (!local->value) give_up();
    if (!constant_for.empty() && (local->settable || !is_constant(code, *local->value))) require_running(span, name);
    for (const Lack& lack : local->lacks) note_lack(*this, lack);
    return followed(*this, local->settable ? local->settable->get() : *local->value);
  }
  return std::nullopt;
}

std::optional<Value> Lowering::look_up_declared(std::string_view name, const Span& span) {
  const auto found = model.names.find(name);
  if (found == model.names.end()) return std::nullopt;
  const Declaration& declared = found->second;
  if (declared.disputed) give_up();
  // A world's field `s` must not change what `s` means in a library.
  if (ir::direction_named(name) && !declared.sources.contains(span.source.get())) return std::nullopt;
  if (!model.used.contains(name)) model.used.emplace(name);
  switch (declared.what) {
    case Declaration::What::field: return read_field(*this, name, span);
    case Declaration::What::global: return read_global(*this, declared.index, span);
    case Declaration::What::param: return param(declared.index, span);
    case Declaration::What::species: break;
  }
  return name == "empty" ? empty_species(*this) : make(code, Kind::species, {code.whole(declared.index)});
}

std::optional<Value> Lowering::look_up_built_in(std::string_view name, const Span& span) {
  if (const auto offset = ir::direction_named(name)) return direction(code, offset->dx, offset->dy);
  if (name == "pi") return number(code, std::numbers::pi);
  if (name == "self") return make(code, Kind::species, {species_of(*this, viewer(span, name))});
  if (name == "empty") return empty_species(*this);
  if (name == "outside") return make(code, Kind::species, {code.whole(ir::outside)});
  if (name == "nobody") {
    Value nobody = nil(code);
    nobody.meant = Meant::occupant;
    return nobody;
  }
  if (name == "anywhere") {
    require_running(span, name);
    return anywhere(*this, viewers_layer(*this));
  }
  if (name == "@neighbours" || name == "@neighbors")
    return neighbours ? *neighbours : filtered_neighbours(*this, nullptr, span);
  return std::nullopt;
}

Value Lowering::param(int index, const Span& span) {
  const document::Param& declared = model.document.params[index];
  const std::pair key(index, viewers_layer(*this));
  if (const auto earlier = params_.find(key); earlier != params_.end()) {
    if (earlier->second) return *earlier->second;
    refuse(span, fmt::format("the param '{}' depends on itself", declared.name.text), "give it a value of its own");
  }
  params_[key];
  const Temporarily own_names(locals, nullptr);
  const Temporarily no_record(record, std::nullopt);
  const Temporarily own_draws(draws, draws);  // So that where a param is first read moves nobody's draws.
  const Temporarily unlooped(rounds, 1);
  try {
    Value value = constant(declared.value, "a param");
    if (value.kind == Kind::number) value.absent = is_absent(code, value);
    if (value.kind == Kind::number && code.is(value.absent, 0)) {
      value = number(code, code.parameter(ir::real_of(*code.known(code.to_real(value.reg())))));
    }
    return *(params_[key] = value);
  } catch (const InputError&) {
    params_.erase(key);
    throw;
  }
}

void Lowering::refuse_name(std::string_view name, const Span& span) const {
  std::vector<std::string> visible{"self", "empty", "outside", "anywhere", "nobody", "true", "false", "nil"};
  for (const Local* local = locals.get(); local != nullptr; local = local->outer.get()) visible.push_back(local->name);
  for (const auto& declared : model.names) visible.push_back(declared.first);
  for (const ir::NamedDirection& direction : ir::named_directions) visible.emplace_back(direction.long_name);

  std::string hint = did_you_mean(
      name, visible, fmt::format("declare it as a field, param or global; a text needs quotes: (value \"{}\")", name));
  if (model.functions.contains(name) || find_operator(name) != nullptr) {
    hint = fmt::format("'{0}' is called with brackets around it: ({0} ...)", name);
    const Operator* row = find_operator(name);
    const auto function = model.functions.find(name);
    if (function != model.functions.end() ? function->second.source->arguments.empty() : row->signature.most() == 0) {
      hint = fmt::format("'{0}' is called with brackets around it: ({0})", name);
    }
  } else if (std::ranges::any_of(model.document.measures,
                                 [&](const auto& measure) { return measure.name.text == name; })) {
    hint = "a measure is not a variable; put its expression in a function under 'define', and call that from both";
  } else if (model.layer_named(name)) {
    hint = fmt::format("it is a layer; look into it with (on {} here)", name);
  } else if (const std::size_t sign = name.find_first_of("+-*/<>=");
             sign != std::string_view::npos && model.names.contains(name.substr(0, sign))) {
    hint = fmt::format("the operator comes first, with spaces: ({} {} {})", name[sign], name.substr(0, sign),
                       name.substr(sign + 1));
  }
  refuse(undeclared(span, "unknown name", name, hint));
}

}  // namespace gridrule::check
