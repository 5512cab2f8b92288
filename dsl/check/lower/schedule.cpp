// The passes of a step.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "dsl/check/lower/turns.hpp"
#include "dsl/check/values/convert.hpp"
#include "dsl/check/values/lists.hpp"
#include "dsl/source/limits.hpp"

#include "dsl/source/text.hpp"

namespace gridrule::check {
namespace {

class Scheduler {
 public:
  explicit Scheduler(Model& model) : model_(model), program_(model.program), document_(model.document) {
    for (const document::Species& species : document_.species) {
      for (const document::NamedRules& phase : species.phases) phases_.push_back(phase.name);
    }
    for (const document::NamedRules& phase : document_.phases) phases_.push_back(phase.name);
  }

  void add(const document::Stage& source) {
    const std::string& name = source.name.text;
    const auto layer = model_.layer_named(name);
    const auto phase = std::ranges::find(phases_, name, &document::Name::text);
    if (!layer && phase == phases_.end()) refuse_unknown(source.name);
    ir::Stage stage{.name = name, .first_pass = program_.passes.size()};
    const bool is_first = scheduled_.insert(name).second;
    if (layer) {
      add_pass(*layer, {}, source, is_first);
    } else {
      for (ir::LayerId id = 0; id < std::ssize(program_.layers); ++id)
        add_pass(id, {Occasion::Kind::phase, name}, source, false);
      add_worlds_pass(name);
    }
    stage.end_pass = program_.passes.size();
    if (source.times) stage.times = lower_times(*source.times, name);
    if (source.until) add_until(stage, *source.until);
    if (stage.end_pass > stage.first_pass) program_.schedule.push_back(std::move(stage));
  }

  void report_what_is_left_out() {
    for (const document::Name& phase : phases_) {
      if (model_.layer_named(phase.text)) {
        model_.diagnostics.add(
            {phase.span, fmt::format("'{}' names both a phase and a layer", phase.text), "rename one of them"});
      } else if (scheduled_.insert(phase.text).second) {
        model_.diagnostics.add(
            {phase.span, fmt::format("the phase '{}' is not in the schedule, so it would never run", phase.text),
             document_.schedule
                 ? "add it under 'schedule'"
                 : fmt::format("list the passes of a step, as in schedule: [{}]", fmt::join(names(false), ", "))});
      }
    }
    for (const ir::SpeciesId id : program_.declared_species) {
      const document::Species& species = *model_.species[id].source;
      const std::string& layer = program_.layers[program_.species[id].layer].name;
      if ((species.rules.empty() && species.always.empty()) || !scheduled_.insert(layer).second) continue;
      model_.diagnostics.add(
          {species.name.span,
           fmt::format("the layer '{}' is not in the schedule, so the rules of '{}' would never run", layer,
                       species.name.text),
           fmt::format("add '{}' under 'schedule': a layer's name stands for its species' 'always' and 'rules'",
                       layer)});
    }
  }

 private:
  [[nodiscard]] std::vector<std::string> names(bool with_idle_layers) const {
    std::vector<std::string> all;
    for (ir::LayerId id = 0; id < std::ssize(program_.layers); ++id) {
      if (with_idle_layers || std::ranges::count(program_.passes, id, &ir::Pass::layer) > 0)
        all.push_back(program_.layers[id].name);
    }
    for (const document::Name& phase : phases_) {
      if (std::ranges::count(all, phase.text) == 0) all.push_back(phase.text);
    }
    return all;
  }

  [[noreturn]] void refuse_unknown(const document::Name& name) const {
    refuse(undeclared(name.span, "there is no phase or layer", name.text,
                      did_you_mean(name.text, names(true), "declare it under 'phases', in a species or at the top")));
  }

  void push(const ir::Behaviour& behaviour, bool is_layers_own) {
    const std::size_t number = is_layers_own ? behaviour.layer : program_.layers.size() + program_.passes.size();
    program_.passes.push_back({behaviour, number});
  }

  void add_pass(ir::LayerId id, const Occasion& occasion, const document::Stage& source, bool is_layers_own) {
    const ir::Layer& layer = program_.layers[id];
    const ir::Update update = source.update ? static_cast<ir::Update>(*source.update) : layer.update;
    const auto behaviour = lower_behaviour(model_, id, occasion, update);
    if (!behaviour) return;
    if (layer.crowd && update != ir::Update::random && update != ir::Update::sync)
      refuse(source.name.span, fmt::format("the crowd '{}' has no rows to scan", layer.name),
             "choose 'random' or 'sync'");
    if (program_.grid.open && update != ir::Update::sync)
      refuse(source.name.span, "an open plane needs 'update: sync'",
             "remove 'update', or choose 'wall' or 'wrap' edges");
    push(*behaviour, is_layers_own);
  }

  void add_worlds_pass(const std::string& name) {
    const document::NamedRules* own = rules_named(document_.phases, name);
    if (own == nullptr) return;
    const auto body = [&](Lowering& low) { lower_rule_list(low, own->rules); };
    push({.function = lower_function(model_, name, "", body), .layer = -1, .update = ir::Update::scan}, false);
  }

  ir::FunctionId lower_times(const Expr& times, const std::string& name) {
    return lower_function(model_, name + ": times", "'times'", [&](Lowering& low) {
      const Value count = convert(low, low.top(times, "times"), Kind::number, times);
      emit(low, number(low.code, checked_length(low, count, max_rounds, times)), times);
    });
  }

  void add_until(ir::Stage& stage, const Expr& until) {
    if (program_.pass_changed_column == 0) {
      program_.pass_changed_column = model_.add_column(
          {.name = "(changed) by a pass", .place = ir::Column::Place::world, .range = ir::flag_range});
    }
    stage.until = lower_function(model_, stage.name + ": until", "'until'", [&](Lowering& low) {
      low.in_until = true;
      emit(low, truth(low.code, low.top_condition(until, "until")), until);
    });
    stage.endless = std::ssize(program_.failures);
    program_.failures.push_back({until.span, fmt::format("this still does not hold after {} passes", max_until_rounds),
                                 "see that the passes bring it about; or add 'times', to go on after so many"});
  }

  Model& model_;
  ir::Program& program_;
  const document::Document& document_;
  std::vector<document::Name> phases_;
  std::set<std::string> scheduled_;
};

}  // namespace

void lower_schedule(Model& model) {
  std::vector<document::Stage> by_default;
  by_default.reserve(model.program.layers.size());
  for (const ir::Layer& layer : model.program.layers) by_default.push_back({.name = {layer.name}});
  Scheduler scheduler(model);
  bool all_known = true;
  for (const document::Stage& stage : model.document.schedule ? *model.document.schedule : by_default)
    all_known = model.diagnostics.attempt([&] { scheduler.add(stage); }) && all_known;
  // A misspelt name leaves out what it was meant for.
  if (all_known) scheduler.report_what_is_left_out();
}

}  // namespace gridrule::check
