#include "runtime/terminal/presenter.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/terminal/describe.hpp"
#include "runtime/terminal/pace.hpp"
#include "runtime/terminal/plots.hpp"

namespace gridrule::terminal {
namespace {

// Wider than any sparkline.
constexpr std::size_t most_samples = 128;
// A declared chart shows a longer past, and some of the steps between frames.
constexpr std::size_t most_plotted_samples = 2048;
constexpr std::int64_t plotted_samples_a_frame = 8;
// Of a frame, for steps and for showing them. The rest is slack.
constexpr double usable_share = 0.85;

}  // namespace

Presenter::Presenter(Opening opening, bool in_colour)
    : playback_(std::move(opening), [this, in_colour](const Playback& playback, bool restarted) {
        if (restarted) artist_.emplace(playback, in_colour);
        if (artist_->sheet().trail) artist_->extend_trail(playback.observer());
      }) {}

Scene Presenter::perform(const Order& order) {
  for (const Action& action : order.actions) playback_.attempt([&] { action(playback_); });
  playback_.advance(order.steps, std::max(frame_seconds * usable_share - seconds_showing_, seconds_showing_ / 2),
                    playback_.program().charts.empty() ? 0 : plotted_samples_a_frame);
  const Clock::time_point start = Clock::now();
  playback_.observe();
  Scene scene{.facts = facts_of(playback_.document(), playback_.program(), *artist_),
              .sheet = artist_->sheet(),
              .step = playback_.run().step(),
              .seed = playback_.run().seed(),
              .stopped = playback_.run().stopped(),
              .picture = Canvas(),
              .series = series_of(playback_.program(), *artist_),
              .files = playback_.files(),
              .warnings = playback_.warnings(),
              .mistakes = playback_.mistakes()};
  take_news(scene);
  for (std::size_t index = 0; index < scene.series.size(); ++index) {
    scene.series[index].value = playback_.value_texts()[index];
    for (std::size_t at = samples_.size() - std::min(samples_.size(), most_samples); at < samples_.size(); ++at) {
      const ir::Datum& value = samples_[at].values[index];
      scene.series[index].past.push_back(value.kind == ir::Datum::Kind::number ? value.number : std::nan(""));
    }
  }
  scene.plots = plots_of(playback_, *artist_, samples_);
  std::erase_if(scene.series, [](const Series& series) { return !series.is_measure && series.value.empty(); });
  playback_.attempt([&] { draw(order, scene); });
  scene.picture = picture_;
  take_news(scene);
  seconds_showing_ = seconds_since(start);
  return scene;
}

void Presenter::take_news(Scene& scene) {
  News news = playback_.take_news();
  // A failure stays in view until the world changes.
  if (news.changed || news.failure) failure_ = news.failure;
  scene.failure = failure_;
  scene.halted = scene.halted || news.halted;
  scene.restarted = scene.restarted || news.restarted;
  if (!news.notice.empty()) scene.notice = news.notice;
  if (news.loaded && !scene.warnings.empty()) scene.notice = "warning: " + scene.warnings[0].message;
  if (news.restarted) samples_.clear();
  for (Sample& sample : news.samples) {
    while (!samples_.empty() && samples_.back().step >= sample.step) samples_.pop_back();
    if (samples_.size() == most_plotted_samples) samples_.pop_front();
    samples_.push_back(std::move(sample));
  }
}

void Presenter::draw(const Order& order, Scene& scene) {
  Observer& observer = playback_.observer();
  artist_->follow(observer);
  const auto cursor = order.cursor && playback_.on_grid(order.cursor->cell) ? order.cursor : std::nullopt;
  if (cursor && order.inspecting) scene.inspection = inspect(playback_, *artist_, *cursor);
  // Meeting a wider text makes every cell wider.
  do {
    scene.sheet = artist_->sheet();
    const Projection projection(scene.sheet, panes_for(scene, order.window).picture.size, order.camera);
    picture_ = artist_->draw(observer, projection);
    if (cursor) artist_->draw_cursor(picture_, projection, cursor->cell);
  } while (scene.sheet.text_width != artist_->sheet().text_width);
}

}  // namespace gridrule::terminal
