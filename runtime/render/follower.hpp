// Frames of one size, of an open plane whose cells spread and wander.
#pragma once

#include <optional>

#include "runtime/render/canvas.hpp"
#include "runtime/render/painter.hpp"

namespace gridrule::picture {

// The view stays still until something is about to leave it.
class Follower {
 public:
  // It comes no closer than `closest`.
  Follower(const ir::Program& program, std::optional<Scale> closest);

  // Each of a frame's tiles is one pixel of it.
  [[nodiscard]] static Canvas canvas() { return {{width, height}, false, {}}; }
  [[nodiscard]] Image frame(Observer& observer);

 private:
  static constexpr Word width = 640;
  static constexpr Word height = 480;

  [[nodiscard]] Scale scale_for(const Region& view) const;

  Painter painter_;
  bool hexagonal_;
  Scale closest_;
  Region view_;
};

}  // namespace gridrule::picture
