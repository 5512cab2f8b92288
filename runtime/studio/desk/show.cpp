#include "runtime/studio/desk/show.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "dsl/source/limits.hpp"
#include "dsl/source/text.hpp"
#include "runtime/playback/facts.hpp"
#include "runtime/playback/stretches.hpp"
#include "runtime/studio/desk/describe.hpp"

namespace gridrule::studio {
namespace {

// An order of more steps is charted by stretches.
constexpr std::int64_t most_samples = 256;
// Samples between frames may take this long, or this share of the time that the steps take.
constexpr double free_sampling_seconds = 0.002;
constexpr double sampling_share = 0.25;
constexpr Count most_cells_hashed_unasked = 1 << 16;

Cell read_place(const Data& x, const Data& y) {
  return {whole_of(x, -farthest_cell, farthest_cell), whole_of(y, -farthest_cell, farthest_cell)};
}

Cell read_place(const Data& pair) {
  if (pair.items().size() != 2) refuse({}, "a cell is [x, y]");
  return read_place(pair.items()[0], pair.items()[1]);
}

Data charted(const ir::Datum& value) {
  const bool is_number = value.kind == ir::Datum::Kind::number || value.kind == ir::Datum::Kind::truth;
  return is_number && std::isfinite(value.number) ? number_data(value.number) : null_data();
}

}  // namespace

template <class Work>
void Show::attempt(const Work& work) {
  try {
    work();
  } catch (const RunError& error) {
    if (!news_.failure) news_.failure = error.diagnostic();
  } catch (const InputError& error) {
    const Diagnostic& first = error.diagnostics().front();
    news_.notice = first.hint.empty() ? first.message : fmt::format("{}: {}", first.message, first.hint);
  }
}

Show::Show(Opening opening) : playback_(std::move(opening)), camera_(simulation().program()) { begin_anew(); }

void Show::reload() {
  playback_.reload();
  begin_anew();
}

Data Show::describe() { return world_data(playback_, camera_); }

std::optional<Cell> Show::cell_at(Cell place) {
  const ir::Grid& grid = simulation().program().grid;
  if (camera_.has_trail()) return place.x >= 0 && place.x < grid.width ? std::optional(Cell{place.x, 0}) : std::nullopt;
  return grid.open || picture::whole_grid(simulation().program()).holds(place) ? std::optional(place) : std::nullopt;
}

void Show::begin_anew() {
  camera_ = Camera(simulation().program());
  news_ = {.world = true, .restarted = true};
  appeared_ = {};
  attempt([this] { camera_.look_for_colours(simulation()); });
  changed();
  // The chart begins at the start, though the order may go on to take steps.
  take_sample();
}

void Show::changed() {
  sampled_ = false;
  attempt([this] { camera_.extend_trail(simulation()); });
}

void Show::perform_deed(History::Deed deed) {
  playback_.history().perform(std::move(deed));
  changed();
}

void Show::restart(std::int64_t seed) {
  playback_.restart(seed);
  begin_anew();
}

void Show::step_back() {
  news_.notice = playback_.step_back();
  changed();
}

void Show::set_param(const std::string& name, const std::string& value) {
  const Playback::Change change = playback_.set_param(name, value);
  if (change.restarted) {
    begin_anew();
  } else {
    Camera earlier = std::exchange(camera_, Camera(simulation().program()));
    camera_.take_trail_from(earlier);
    news_.world = true;
    changed();
  }
  news_.notice = change.notice;
}

void Show::paint(ir::SpeciesId species, const std::vector<Cell>& places) {
  std::vector<Cell> cells;
  for (const Cell& place : places) {
    if (const std::optional<Cell> cell = cell_at(place)) cells.push_back(*cell);
  }
  perform_deed([species, cells](Simulation& world) {
    for (const Cell cell : cells) world.paint(cell, species);
  });
}

Show::Action Show::read_action(const Data& action) {
  const std::string& kind = text_of(part(action, "do"));
  if (kind == "back") return [this] { step_back(); };
  if (kind == "reset") return [this] { restart(simulation().seed()); };
  if (kind == "seed")
    return [this, seed = whole_part(action, "seed", 0, max_seed).value_or(draw_seed())] { restart(seed); };
  if (kind == "param") {
    return [this, name = text_of(part(action, "name")), value = text_of(part(action, "value"))] {
      set_param(name, value);
    };
  }
  if (kind == "key") {
    return [this, event = "key " + text_of(part(action, "name"))] {
      perform_deed([event](Simulation& world) { world.press(event); });
    };
  }
  if (kind == "click") {
    return [this, place = read_place(part(action, "x"), part(action, "y"))] {
      if (const auto cell = cell_at(place)) perform_deed([cell](Simulation& world) { world.click(*cell); });
    };
  }
  if (kind != "paint") refuse({}, "there is no action " + in_quotes(kind));
  const auto species = whole_of(part(action, "species"), 1, std::ssize(simulation().program().species) - 1);
  std::vector<Cell> places;
  for (const Data& pair : part(action, "cells").items()) places.push_back(read_place(pair));
  return [this, species, places] { paint(static_cast<ir::SpeciesId>(species), places); };
}

void Show::advance(std::int64_t steps, double seconds) {
  const double start = seconds_now();
  double sampling = 0;
  const std::int64_t longest = camera_.has_trail() ? 1 : picture::blocks_in(steps, most_samples);
  advance_in({steps, longest, seconds}, [&](std::int64_t stretch) {
    const double now = seconds_now();
    const bool has_time = sampling < std::max(free_sampling_seconds, (now - start) * sampling_share);
    if (!sampled_ && has_time && std::ssize(news_.samples) < 2 * most_samples) take_sample();
    sampling += seconds_now() - now;
    simulation().expect_steps(steps_to_expect);
    attempt([&] { playback_.history().advance(stretch); });
    changed();
    return !simulation().stopped() && !news_.failure;
  });
}

void Show::take_sample() {
  sampled_ = true;
  const Named<Count> populations = simulation().populations();
  values_ = appeared_.counts(playback_.document(), populations);
  std::vector<Data> row{whole_data(simulation().step())};
  for (const auto& population : populations) row.push_back(number_data(static_cast<double>(population.second)));
  for (std::size_t index = 0; index < simulation().program().measures.size(); ++index) {
    ir::Datum value;
    // A measure that fails should not hide the rest.
    attempt([&] { value = simulation().measure(index); });
    values_.push_back(shown_value(value));
    row.push_back(charted(value));
  }
  std::erase_if(news_.samples, [&](const Data& earlier) { return earlier.items()[0].number >= row[0].number; });
  news_.samples.push_back(list_data(std::move(row)));
}

Data Show::frame_data(Data picture, Data inspection, bool wants_hash) {
  const picture::Region bounds = camera_.bounds(simulation());
  const bool hashed = wants_hash || simulation().bounds().area() <= most_cells_hashed_unasked;
  News news = std::exchange(news_, {});
  const auto failure_data = [&](const Diagnostic& failure) {
    return diagnostic_data(failure, playback_.document().source);
  };
  return Mapping()
      .add("world", news.world ? describe() : null_data())
      .add("restarted", truth_data(news.restarted))
      .add("step", whole_data(simulation().step()))
      .add("firstStep", whole_data(playback_.history().first_step()))
      .add("seed", whole_data(simulation().seed()))
      .add("stopped", truth_data(simulation().stopped()))
      .add("engine", text_data(std::string(simulation().engine_name())))
      .add("hash", hashed ? text_data(simulation().hash()) : null_data())
      .add("bounds", region_data(bounds).finish())
      .add("values", list_data(values_, text_data))
      .add("samples", list_data(std::move(news.samples)))
      .add("picture", std::move(picture))
      .add("inspection", std::move(inspection))
      .add("failure", or_null(news.failure, failure_data))
      .add("notice", text_data(news.notice))
      .finish();
}

Message Show::perform(const Data& order) {
  std::vector<Action> actions;
  if (const Data* given = optional_part(order, "actions")) {
    for (const Data& action : given->items()) actions.push_back(read_action(action));
  }
  const std::int64_t steps = whole_part(order, "steps", 0, max_seed).value_or(0);
  const Data* milliseconds = optional_part(order, "milliseconds");
  const Data* viewed = optional_part(order, "view");
  const std::optional<View> view = viewed != nullptr ? std::optional(read_view(*viewed)) : std::nullopt;
  const Data* inspected = optional_part(order, "inspect");
  const Cell place = inspected != nullptr ? read_place(*inspected) : Cell{};
  const bool wants_hash = truth_part(order, "hash");

  for (const Action& action : actions) attempt(action);
  if (steps > 0 && !news_.failure)
    advance(steps, milliseconds != nullptr ? milliseconds->number / 1000 : std::numeric_limits<double>::infinity());
  if (!sampled_) {
    take_sample();
    attempt([this] { news_.world = camera_.look_for_colours(simulation()) || news_.world; });
  }
  Message picture{null_data()};
  if (view) attempt([&] { picture = camera_.take_picture(simulation(), *view); });
  const std::optional<Cell> cell = inspected != nullptr ? cell_at(place) : std::nullopt;
  Data inspection = or_null(cell, [this](Cell at) { return inspection_data(simulation(), at); });
  return {frame_data(std::move(picture.head), std::move(inspection), wants_hash), std::move(picture.bytes)};
}

}  // namespace gridrule::studio
