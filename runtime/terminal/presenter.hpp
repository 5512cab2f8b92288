// Passes a viewer's orders to the playback, and answers each with a scene.
#pragma once

#include <deque>
#include <optional>

#include "runtime/playback/playback.hpp"
#include "runtime/terminal/artist.hpp"
#include "runtime/terminal/scene.hpp"

namespace gridrule::terminal {

class Presenter {
 public:
  // Throws InputError or RunError, as there is no good world yet to show them over.
  Presenter(Opening opening, bool in_colour);

  Scene perform(const Order& order);
  [[nodiscard]] const Playback& playback() const { return playback_; }

 private:
  void take_news(Scene& scene);
  void draw(const Order& order, Scene& scene);

  std::optional<Artist> artist_;
  Playback playback_;  // After the artist, which it makes.
  std::deque<Sample> samples_;
  Canvas picture_;  // The last that could be drawn.
  std::optional<Diagnostic> failure_;
  double seconds_showing_ = 0;
};

}  // namespace gridrule::terminal
