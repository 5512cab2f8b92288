#include "dsl/document/expressions.hpp"

#include <ranges>

namespace gridrule::document {
namespace {

using Use = Context::Use;

class Walk {
 public:
  explicit Walk(const std::function<void(Expr&, const Context&)>& visit) : visit_(visit) {}

  template <class... Parts>
  void all(Use use, Parts&... parts) {
    (one(parts, use), ...);
  }

 private:
  void one(Expr& expr, Use use) {
    context_.use = use;
    visit_(expr, context_);
  }

  template <class Part>
  void one(std::optional<Part>& part, Use use) {
    if (part) one(*part, use);
  }

  template <std::ranges::range Parts>
  void one(Parts& parts, Use use) {
    for (auto& part : parts) one(part, use);
  }

  void one(Binding& binding, Use use) { one(binding.value, use); }
  void one(Param& param, Use use) { all(use, param.value, param.choices); }
  void one(Field& field, Use use) { all(use, field.start, field.range); }
  void one(NamedRules& named, Use use) { one(named.rules, use); }
  void one(Stage& stage, Use use) { all(use, stage.times, stage.until); }
  void one(Chart& chart, Use use) { all(use, chart.x, chart.y, chart.histogram); }
  void one(Placement& placement, Use use) { all(use, placement.at, placement.amounts, placement.where); }
  void one(LayerKeys& keys, Use /*use*/) { one(keys.neighbourhood, Use::particular); }
  void one(Layer& layer, Use use) { one(layer.keys, use); }
  void one(Settings& settings, Use use) { all(use, settings.size, settings.layer_defaults); }
  void one(Test& test, Use use) { all(use, test.world, test.params, test.start, test.expect_that); }

  void one(Rule& rule, Use use) {
    all(use, rule.neighbours, rule.when, rule.set);
    one(rule.actions, Use::particular);
  }

  void one(Function& function, Use /*use*/) {
    for (const Name& argument : function.arguments) context_.locals.push_back(argument.text);
    one(function.body, Use::function_body);
    context_.locals.clear();
  }

  void one(Species& species, Use use) {
    one(species.fields, use);
    for (Binding& let : species.lets) {
      one(let, use);
      context_.locals.push_back(let.name.text);
    }
    all(use, species.rules, species.phases, species.events, species.size, species.facing, species.lines);
    all(Use::particular, species.always, species.display, species.colour, species.shape);
    context_.locals.clear();
  }

  const std::function<void(Expr&, const Context&)>& visit_;
  Context context_;
};

}  // namespace

void for_each_expression(Document& document, const std::function<void(Expr&, const Context&)>& visit) {
  Walk(visit).all(Use::value, document.params, document.globals, document.functions, document.world, document.layers,
                  document.species, document.start, document.setup, document.phases, document.schedule,
                  document.each_step, document.stop, document.measures, document.charts, document.buttons,
                  document.tests);
}

}  // namespace gridrule::document
