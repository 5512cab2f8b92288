// Carries out a viewer's orders on its world, and tells how things then stand. Nothing else touches the simulation.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "runtime/playback/facts.hpp"
#include "runtime/playback/playback.hpp"
#include "runtime/terminal/artist.hpp"
#include "runtime/terminal/saving.hpp"
#include "runtime/terminal/scene.hpp"

namespace gridrule::terminal {

class Stage {
 public:
  // Throws InputError or RunError, as there is no good world yet to show them over.
  Stage(Opening opening, bool in_colour);

  Scene perform(const Order& order);
  Simulation& simulation() { return playback_.simulation(); }

  // For an order's actions. Those that name a cell or species which a reload has taken away do nothing.
  void step();
  void step_back();
  void restart();
  void restart_with_new_seed();
  void reload();
  void click(Cell cell);
  void press(const std::string& key);
  void paint(Cell cell, ir::SpeciesId species);
  void set_param(const std::string& name, const std::string& value);
  void nudge_param(const std::string& name, bool up);
  void save(Saver saver);

 private:
  struct Sample {
    std::int64_t step = 0;
    std::vector<double> values;
  };

  template <class Work>
  void attempt(const Work& work);
  void begin_loaded();
  void begin_anew();
  void describe();
  void advance(std::int64_t steps);
  void advance_for_a_frame(std::int64_t steps);
  void changed();
  void take_sample();
  void draw(const Order& order);
  [[nodiscard]] bool on_grid(Cell cell) const;

  Playback playback_;
  bool in_colour_;
  std::optional<Artist> artist_;
  Scene scene_;
  std::deque<Sample> samples_;
  Appeared appeared_;
  bool sampled_ = false;
  double seconds_showing_ = 0;
};

}  // namespace gridrule::terminal
