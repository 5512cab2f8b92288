#include "dsl/check/lower/tracing.hpp"

#include <algorithm>

#include "dsl/check/operators/operators.hpp"
#include "dsl/check/values/convert.hpp"
#include "dsl/check/view/queries.hpp"
#include "dsl/check/view/variables.hpp"

namespace gridrule::check {
namespace {

bool compares_or_connects(const Expr& expr) {
  const Operator* row = expr.kind == Expr::Kind::call ? find_operator(expr.text) : nullptr;
  const auto logic = logic_operators();
  return row != nullptr && std::ranges::any_of(logic, [row](const Operator& each) { return &each == row; }) &&
         !row->signature.takes(ParameterType::body);
}

}  // namespace

void trace(Lowering& low, ir::TracePoint point, const Value& value, const Expr& written) {
  if (low.tracing == Reg::none || !low.constant_for.empty() || value.kind == Kind::where || value.kind == Kind::never)
    return;
  ir::Builder& code = low.code;
  const Temporarily own_draws(low.draws, low.draws);
  const Reg traced = low.tracing;
  const Temporarily untraced(low.tracing, Reg::none);
  low.program.trace_points.push_back(std::move(point));
  const Value place = number(code, code.whole(std::ssize(low.program.trace_points) - 1));
  code.when(traced, [&] {
    // A list of what cannot be written down is noted without its value.
    ir::Builder::Arm noted;
    Diagnostics unprintable;
    if (!unprintable.attempt([&] {
          noted = code.arm([&] {
            emit(low, dense_list(code, {place, value.kind == Kind::mixed ? truth(code, value.reg()) : value}), written);
          });
        })) {
      return;
    }
    code.place(std::move(noted));
  });
}

void trace(Lowering& low, ir::TracePoint point) { trace(low, std::move(point), nil(low.code), {}); }

void trace_parts(Lowering& low, const Expr& condition) {
  if (low.tracing == Reg::none) return;
  const bool is_variable = condition.kind == Expr::Kind::name &&
                           low.model.find(condition.text, Declaration::What::species) == nullptr &&
                           condition.text != "empty";
  if ((condition.kind != Expr::Kind::call && !is_variable) || !low.traced_parts.insert(&condition).second) return;
  if (const auto function = low.model.functions.find(condition.text);
      function != low.model.functions.end() && !is_variable) {
    trace_parts(low, function->second.source->body);
  } else if (compares_or_connects(condition)) {
    for (const Expr& part : condition.items) trace_parts(low, part);
  }
}

void trace_view(Lowering& low, const std::string& occasion) {
  if (low.tracing == Reg::none) return;
  ir::Builder& code = low.code;
  const Temporarily own_draws(low.draws, low.draws);
  const View& view = *low.view;
  const Expr nothing;
  const Value self = make(code, Kind::species, {species_of(low, view)});
  trace(low, {ir::TracePoint::Kind::turn, {}, low.program.layers[view.layer].name + occasion}, self, nothing);
  for (const ir::Variable& field : low.program.layers[view.layer].fields) {
    code.when(has_field(low, self.reg(), view.layer, *low.model.field_index(view.layer, field.name)), [&] {
      trace(low, {ir::TracePoint::Kind::field, {}, field.name}, read_field(low, field.name, {}), nothing);
    });
  }
  items_of(low, neighbourhood(low, view.layer), nothing).each([&](const Item& way) {
    if (way.value.kind == Kind::nil) return;
    const Value seen =
        make(code, Kind::species, {species_of(low, view_from(low, spot_toward(low, way.value, {}), view.layer))});
    code.when(way.present,
              [&] { trace(low, {ir::TracePoint::Kind::neighbour}, dense_list(code, {way.value, seen}), nothing); });
  });
}

}  // namespace gridrule::check
