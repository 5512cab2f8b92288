// The history of a one-row world, with time running down.
#pragma once

#include <optional>

#include "runtime/render/canvas.hpp"
#include "runtime/render/painter.hpp"

namespace gridrule::picture {

// Without a scale, rows are averaged in pairs whenever they outgrow the fit, so memory is bounded.
class Spacetime {
 public:
  Spacetime(const ir::Program& program, std::optional<Scale> scale, Fit fit);

  void add(Observer& observer);
  // After at least one row.
  Image finish();
  [[nodiscard]] Canvas canvas_for(const Image& tiles) const;

 private:
  void end_row();
  void halve();

  Painter painter_;
  std::optional<Scale> scale_;
  Fit fit_;
  Word cells_a_tile_;
  Word steps_a_tile_;
  Image tiles_;
  Averages row_;
  Word steps_in_row_ = 0;
};

}  // namespace gridrule::picture
