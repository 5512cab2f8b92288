#include "runtime/terminal/stage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "runtime/terminal/describe.hpp"
#include "runtime/terminal/pace.hpp"

namespace gridrule::terminal {
namespace {

// Wider than any sparkline.
constexpr std::size_t most_samples = 128;
// Of a frame, for steps and for showing them. The rest is slack.
constexpr double usable_share = 0.85;

}  // namespace

Stage::Stage(Opening opening, bool in_colour) : playback_(std::move(opening)), in_colour_(in_colour) {
  attempt([this] { begin_loaded(); });
}

template <class Work>
void Stage::attempt(const Work& work) {
  try {
    work();
  } catch (const RunError& error) {
    scene_.failure = error.diagnostic();
    scene_.halted = true;
    sampled_ = false;
  } catch (const InputError& error) {
    const Diagnostic& first = error.diagnostics().front();
    scene_.notice = first.hint.empty() ? first.message : fmt::format("{}: {}", first.message, first.hint);
  }
}

Scene Stage::perform(const Order& order) {
  for (const Action& action : order.actions) attempt([&] { action(*this); });
  if (order.steps > 0 && !scene_.halted) attempt([&] { advance_for_a_frame(order.steps); });
  const double start = seconds_now();
  if (!sampled_) attempt([this] { take_sample(); });
  attempt([&] { draw(order); });
  seconds_showing_ = seconds_now() - start;

  scene_.step = simulation().step();
  scene_.seed = simulation().seed();
  scene_.stopped = simulation().stopped();
  scene_.files = playback_.files();
  Scene scene = scene_;
  std::erase_if(scene.series, [](const Series& series) { return !series.is_measure && series.value.empty(); });
  scene_.notice.clear();
  scene_.halted = scene_.restarted = false;
  return scene;
}

void Stage::describe() {
  const ir::Program& program = simulation().program();
  scene_.sheet = artist_->sheet();
  scene_.facts = facts_of(playback_.document(), program, *artist_);
  scene_.series = series_of(program, *artist_);
}

void Stage::begin_anew() {
  artist_.emplace(simulation().program(), in_colour_);
  describe();
  samples_.clear();
  appeared_ = {};
  scene_.restarted = true;
  changed();
}

void Stage::begin_loaded() {
  scene_.warnings = playback_.warnings();
  if (!scene_.warnings.empty()) scene_.notice = "warning: " + scene_.warnings[0].message;
  begin_anew();
}

void Stage::changed() {
  scene_.failure.reset();
  sampled_ = false;
  if (scene_.sheet.trail) artist_->extend_trail(simulation());
}

void Stage::advance(std::int64_t steps) {
  simulation().expect_steps(steps_to_expect);
  playback_.history().advance(steps);
  scene_.halted = scene_.halted || simulation().stopped();
  changed();
}

// A trail needs to see every step.
void Stage::advance_for_a_frame(std::int64_t steps) {
  const double seconds = std::max(frame_seconds * usable_share - seconds_showing_, seconds_showing_ / 2);
  advance_in({steps, scene_.sheet.trail ? 1 : steps, seconds}, [this](std::int64_t stretch) {
    advance(stretch);
    return !scene_.halted;
  });
}

void Stage::take_sample() {
  sampled_ = true;
  attempt([this] {
    if (artist_->look_for_colours(simulation())) describe();
  });
  std::vector<ir::Datum> values;
  const Named<Count> populations = simulation().populations();
  const std::vector<std::string> counts = appeared_.counts(playback_.document(), populations);
  for (const auto& population : populations)
    values.push_back(ir::Datum::of_number(static_cast<double>(population.second)));
  // A measure that fails should not hide the rest.
  for (std::size_t index = 0; index < simulation().program().measures.size(); ++index) {
    values.emplace_back();
    attempt([&] { values.back() = simulation().measure(index); });
  }

  while (!samples_.empty() && samples_.back().step >= simulation().step()) samples_.pop_back();
  if (samples_.size() == most_samples) samples_.pop_front();
  Sample& sample = samples_.emplace_back(Sample{simulation().step(), {}});
  for (std::size_t index = 0; index < values.size(); ++index) {
    sample.values.push_back(values[index].kind == ir::Datum::Kind::number ? values[index].number : std::nan(""));
    Series& series = scene_.series[index];
    series.value = series.is_measure ? shown_value(values[index]) : counts[index];
    series.past.clear();
    for (const Sample& earlier : samples_) series.past.push_back(earlier.values[index]);
  }
}

void Stage::draw(const Order& order) {
  artist_->follow(simulation());
  const std::optional<Cell> cursor = order.cursor && on_grid(*order.cursor) ? order.cursor : std::nullopt;
  scene_.inspection = cursor && order.inspecting ? inspect(simulation(), *artist_, *cursor) : std::vector<Line>{};
  // Meeting a wider text makes every cell wider.
  do {
    scene_.sheet = artist_->sheet();
    const Projection projection(scene_.sheet, panes_for(scene_, order.window).picture.size, order.camera);
    scene_.picture = artist_->draw(simulation(), projection);
    if (cursor) artist_->draw_cursor(scene_.picture, projection, *cursor);
  } while (scene_.sheet.text_width != artist_->sheet().text_width);
}

bool Stage::on_grid(Cell cell) const { return scene_.sheet.grid.open || scene_.sheet.cells().holds(cell); }

void Stage::step() { advance(1); }

void Stage::step_back() {
  const std::string why_not = playback_.step_back();
  if (why_not.empty()) {
    changed();
  } else {
    scene_.notice = why_not;
  }
}

void Stage::restart() {
  playback_.restart(simulation().seed());
  begin_anew();
}

void Stage::restart_with_new_seed() {
  playback_.restart(draw_seed());
  begin_anew();
}

void Stage::reload() {
  try {
    playback_.reload();
  } catch (const InputError& error) {
    scene_.mistakes = error.diagnostics();
    return;
  } catch (const RunError& error) {
    scene_.mistakes = {error.diagnostic()};
    return;
  }
  scene_.mistakes.clear();
  scene_.notice = "reloaded";
  begin_loaded();
}

void Stage::click(Cell cell) {
  if (!on_grid(cell)) return;
  playback_.history().perform([cell](Simulation& world) { world.click(cell); });
  changed();
}

void Stage::press(const std::string& key) {
  playback_.history().perform([event = "key " + key](Simulation& world) { world.press(event); });
  changed();
}

void Stage::paint(Cell cell, ir::SpeciesId species) {
  if (!on_grid(cell) || species >= std::ssize(simulation().program().species)) return;
  playback_.history().perform([=](Simulation& world) { world.paint(cell, species); });
  changed();
}

void Stage::set_param(const std::string& name, const std::string& value) {
  if (const Playback::Change change = playback_.set_param(name, value); change.restarted) {
    if (!change.notice.empty()) scene_.notice = change.notice;
    begin_anew();
    return;
  }
  Artist earlier = std::move(*artist_);
  artist_.emplace(simulation().program(), in_colour_);
  artist_->take_trail_from(earlier);
  describe();
  changed();
}

void Stage::nudge_param(const std::string& name, bool up) {
  const std::vector<document::Param>& params = playback_.document().params;
  const auto param = std::ranges::find(params, name, [](const document::Param& one) { return one.name.text; });
  if (param == params.end()) return;
  const std::optional<std::string> value = nudged(*param, up);
  if (!value) refuse({}, "this param is not a plain number", "type its value");
  if (*value != to_text(param->value)) set_param(name, *value);
}

void Stage::save(Saver saver) { scene_.notice = "saved " + saver(playback_).string(); }

}  // namespace gridrule::terminal
