// How species are shown, and the charts.
#include <fmt/format.h>

#include <algorithm>

#include "dsl/check/lower/turns.hpp"
#include "dsl/check/values/arithmetic.hpp"
#include "dsl/check/values/convert.hpp"
#include "dsl/check/values/lists.hpp"
#include "dsl/check/view/points.hpp"
#include "dsl/check/view/queries.hpp"
#include "dsl/source/text.hpp"
#include "dsl/syntax/spell.hpp"

namespace gridrule::check {
namespace {

Value shown_text(Lowering& low, const Value& value, const Expr& written) {
  return make(
      low.code, Kind::text,
      {low.code.data(ir::DataOp::concat, to_handle(low, value, written), low.code.whole(low.model.intern("")))});
}

Value shown_colour(Lowering& low, const Value& value, const Expr& written) {
  const Value rgb = convert(low, value, Kind::colour, written);
  return nil_with(low.code, rgb, number(low.code, rgb.reg()));
}

Value shown_shape(Lowering& low, const Value& value, const Expr& written) {
  ir::Builder& code = low.code;
  const std::vector<std::string> names(ir::shape_names.begin(), ir::shape_names.end());
  const Value name = convert(low, value, Kind::text, written);
  for (const Word choice : name.choices) {
    const std::string& text = low.program.data[choice].text;
    if (std::ranges::count(names, text) == 0)
      refuse(undeclared(written.span, "there is no shape", text,
                        did_you_mean(text, names, "use square, dot, ring or arrow")));
  }
  Reg shape = code.whole(-1);
  for (Word i = 0; i < std::ssize(names); ++i)
    shape = code.select(code.equal(name.reg(), low.model.intern(names[i])), code.whole(i), shape);
  return nil_with(code, name, nil_if(code, code.equal(shape, -1), number(code, shape)));
}

Value shown_number(Lowering& low, const Value& value, const Expr& written) {
  return convert(low, value, Kind::number, written);
}

Value shown_facing(Lowering& low, const Value& value, const Expr& written) {
  return angle_of(low.code, vector_to(low, value, written));
}

Value shown_lines(Lowering& low, const Value& value, const Expr& written) {
  ir::Builder& code = low.code;
  const bool is_many = value.kind == Kind::list || value.kind == Kind::region;
  const Value ends = is_many ? convert(low, value, Kind::list, written) : dense_list(code, {value});
  const auto offset_of = [&](const Item& end) {
    const Value way = vector_to(low, end.value, written);
    return Item{dense_list(code, {number(code, way.x()), number(code, way.y())}),
                code.both(end.present, is_present(code, way))};
  };
  return gather(low, mapped(items_of(low, ends, written), false, offset_of), written);
}

ir::FunctionId lower_chart_value(Model& model, const std::string& name, const Expr& expr, Kind kind) {
  return lower_function(model, name, "a chart", [&](Lowering& low) {
    Value value = convert(low, low.top(expr, kind == Kind::list ? "histogram" : "a chart"), kind, expr);
    if (kind == Kind::list) convert(low, missing(low.code, kind_of_items(low, {value}, expr)), Kind::number, expr);
    emit(low, value, expr);
  });
}

ir::FunctionId lower_chart_line(Model& model, const document::Name& name) {
  const std::vector<ir::NamedFunction>& measures = model.program.measures;
  if (const auto found = std::ranges::find(measures, name.text, &ir::NamedFunction::name); found != measures.end())
    return found->function;
  const Expr written{.kind = Expr::Kind::name, .span = name.span, .text = name.text};
  if (model.find(name.text, Declaration::What::global) != nullptr)
    return lower_chart_value(model, name.text, written, Kind::number);
  if (const Declaration* species = model.find(name.text, Declaration::What::species)) {
    return lower_function(model, name.text, "a chart", [&](Lowering& low) {
      const Value everywhere = anywhere(low, model.program.species[species->index].layer);
      emit(low, count_candidates(low, sought(low, written), everywhere, written), written);
    });
  }
  std::vector<std::string> names = model.names_of(Declaration::What::species);
  std::ranges::copy(model.names_of(Declaration::What::global), std::back_inserter(names));
  for (const ir::NamedFunction& measure : measures) names.push_back(measure.name);
  refuse(undeclared(name.span, "there is no species, measure or global", name.text,
                    did_you_mean(name.text, names, "add it under 'measures'")));
}

}  // namespace

void lower_looks(Model& model, ir::SpeciesId id) {
  const document::Species& source = *model.species[id].source;
  ir::Species& species = model.program.species[id];
  const auto look = [&](const std::optional<Expr>& expr, const std::string& key,
                        Value (*shown)(Lowering&, const Value&, const Expr&)) -> std::optional<ir::Look> {
    if (!expr) return std::nullopt;
    const std::string place = "'" + key + "'";
    ir::Look result;
    result.function = lower_function(model, species.name + ": " + key, place, [&](Lowering& low) {
      View view = own_view(species.layer, id);
      const Temporarily entered(low.view, &view);
      const Temporarily acting(low.actor, &view);
      bind_needed_lets(low, source, Sequel({&*expr, 1}));
      const Value value = shown(low, low.top(*expr, key), *expr);
      if (is_constant(low.code, value)) result.fixed = constant_datum(low, value, *expr);
      emit(low, value, *expr);
    });
    return result;
  };
  species.display = look(source.display, "display", shown_text);
  species.colour = look(source.colour, "colour", shown_colour);
  species.shape = look(source.shape, "shape", shown_shape);
  species.size = look(source.size, "size", shown_number);
  species.facing = look(source.facing, "facing", shown_facing);
  species.lines = look(source.lines, "lines", shown_lines);
}

void lower_charts(Model& model) {
  for (const document::Chart& source : model.document.charts) {
    ir::Chart chart{.name = source.name.text};
    const auto add = [&](const std::optional<Expr>& expr, const char* key, ir::Chart::Kind kind) {
      if (!expr) return;
      chart.kind = kind;
      chart.labels.push_back(to_text(*expr));
      chart.values.push_back(lower_chart_value(model, chart.name + ": " + key, *expr,
                                               kind == ir::Chart::Kind::xy ? Kind::number : Kind::list));
    };
    for (const document::Name& line : source.lines) {
      chart.labels.push_back(line.text);
      model.diagnostics.attempt([&] { chart.values.push_back(lower_chart_line(model, line)); });
    }
    add(source.x, "x", ir::Chart::Kind::xy);
    add(source.y, "y", ir::Chart::Kind::xy);
    add(source.histogram, "histogram", ir::Chart::Kind::histogram);
    chart.bins = source.bins.value_or(chart.bins);
    model.program.charts.push_back(std::move(chart));
  }
}

}  // namespace gridrule::check
