// When steps are due. Times are in seconds.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <utility>

namespace gridrule::terminal {

constexpr int frames_a_second = 30;
constexpr double frame_seconds = 1.0 / frames_a_second;

class Pace {
 public:
  // A small world is watched cell by cell, and so starts slower.
  explicit Pace(bool small_world);

  [[nodiscard]] bool playing() const { return playing_; }
  void play(bool playing);
  void set_speed(double steps_a_second);
  void change_speed(bool faster);

  // Nothing while paused.
  [[nodiscard]] std::optional<double> next_due() const;
  // Steps for which there was no time are not made up for.
  std::int64_t take_steps_due(double now);

  void note_step(std::int64_t step, double now);
  // The speed asked for, and the one reached if that is less.
  [[nodiscard]] std::string text() const;

 private:
  double speed_;
  double part_of_a_step_ = 0;  // Left over, at a speed that is no whole number a frame.
  bool playing_ = false;
  std::optional<double> due_;
  std::deque<std::pair<double, std::int64_t>> recent_steps_;
};

}  // namespace gridrule::terminal
