#include "runtime/sweep/experiment.hpp"

#include <fmt/format.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>

#include "dsl/ir/random.hpp"
#include "dsl/source/text.hpp"
#include "runtime/formats/export.hpp"

namespace gridrule::sweep {
namespace {

// A spreadsheet rounds a longer number when it shows or saves it.
constexpr std::uint64_t seed_limit = 100'000'000'000;
constexpr int letters_in_a_mark = 8;
// It goes up when a release changes what a world gives, so that no table holds rows of both.
constexpr int meanings = 2;

void check_size(const Experiment& experiment) {
  auto runs = static_cast<double>(experiment.replicates);
  for (const Varied& param : experiment.varied) runs *= static_cast<double>(param.size());
  if (runs <= max_runs) return;
  refuse({}, fmt::format("this sweep has {:.12g} runs, and the limit is {}", runs, max_runs),
         "take larger steps, or vary fewer params at once");
}

// A number that does not suit the world, such as a width of 0, only fails its own runs.
void check_values(const Experiment& experiment, const Varied& param, Diagnostics& warnings) {
  const auto own = std::ranges::find(experiment.model.document().params, param.name().text,
                                     [](const document::Param& declared) { return declared.name.text; });
  const bool takes_numbers = own != experiment.model.document().params.end() && own->value.kind == Expr::Kind::number;
  for (const std::int64_t index : param.landmarks()) {
    const Expr value = param.value(index);
    const bool is_fit = takes_numbers && value.kind == Expr::Kind::number;
    if (is_fit && index != 0 && index != param.size() - 1) continue;
    document::Document document = experiment.model.document();
    set_param(document, {param.name(), value});
    try {
      const Model model(std::move(document));
      for (const Diagnostic& warning : model.program().warnings) warnings.add(warning);
    } catch (const InputError&) {
      if (!is_fit) throw;
    }
  }
}

}  // namespace

void Experiment::check(Diagnostics& warnings) const {
  check_size(*this);
  for (auto param = varied.begin(); param != varied.end(); ++param) {
    const document::Name& name = param->name();
    if (std::any_of(varied.begin(), param, [&](const Varied& other) { return other.name().text == name.text; }))
      refuse(name.span, in_quotes(name.text) + " is varied twice", "give all its values in one --vary, with commas");
    check_values(*this, *param, warnings);
  }
}

std::int64_t Experiment::runs() const {
  std::int64_t runs = replicates;
  for (const Varied& param : varied) runs *= param.size();
  return runs;
}

std::int64_t Experiment::choice(std::int64_t run, std::size_t param) const {
  run /= replicates;
  for (std::size_t later = param + 1; later < varied.size(); ++later) run /= varied[later].size();
  return run % varied[param].size();
}

std::vector<Expr> Experiment::values(std::int64_t run) const {
  std::vector<Expr> all;
  all.reserve(varied.size());
  for (std::size_t param = 0; param < varied.size(); ++param) all.push_back(varied[param].value(choice(run, param)));
  return all;
}

Model Experiment::model_with(const std::vector<Expr>& values) const {
  if (varied.empty()) return model;
  document::Document changed = model.document();
  for (std::size_t param = 0; param < varied.size(); ++param) set_param(changed, {varied[param].name(), values[param]});
  return model.with_document(std::move(changed));
}

std::string Experiment::mark() const {
  document::Document world = model.document();
  world.name.clear();
  world.description.clear();
  world.tests.clear();
  world.world.steps.reset();
  std::string text = formats::export_text(std::move(world), {});
  text += fmt::format("\n{} {} {} {}", meanings, replicates, last_step, every.value_or(0));
  for (const ScheduledEvent& event : events)
    text += fmt::format("\n{} {} {} {}", event.step, event.cell.x, event.cell.y, event.name);
  for (const Varied& param : varied) {
    text += "\n" + param.name().text;
    for (const std::int64_t index : param.landmarks())
      text += fmt::format(" {}:{}", index, to_text(param.value(index)));
  }
  // Letters, which nothing takes for a number or a date.
  std::string word;
  for (std::uint64_t digest = XXH3_64bits(text.data(), text.size()); word.size() < letters_in_a_mark; digest /= 26)
    word += static_cast<char>('a' + digest % 26);
  return word;
}

std::int64_t seed_of_run(std::int64_t sweep_seed, std::int64_t run) {
  if (run == 0) return sweep_seed;
  // The stride has no factor in common with the limit. It follows from the seed, so sweeps 1 and 2 do not overlap.
  const std::uint64_t stride = ir::child_key(sweep_seed, 0) % (seed_limit / 10) * 10 + 7;
  return static_cast<std::int64_t>((sweep_seed + static_cast<__uint128_t>(stride) * run) % seed_limit);
}

}  // namespace gridrule::sweep
