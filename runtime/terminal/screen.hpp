// The escape sequences that turn what a terminal shows into the next frame.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "runtime/terminal/canvas.hpp"

namespace gridrule::terminal {

enum class ColourDepth : std::uint8_t { none, indexed, full };

// By NO_COLOR and COLORTERM.
ColourDepth colour_depth_of_environment();
// The nearest of xterm's 256 colours.
int colour_index(ir::Colour colour);

class Screen {
 public:
  explicit Screen(ColourDepth depth) : depth_(depth) {}

  // Only what differs from the last frame: nothing, if nothing does.
  std::string update(Canvas frame);
  // After something else has written to the terminal.
  void forget() { shown_ = Canvas(); }

 private:
  [[nodiscard]] Style as_shown(Style style) const;
  void move_to(Place place);
  void use(const Style& style);
  void write(Place place, const Mark& mark);

  ColourDepth depth_;
  Canvas shown_;
  std::string output_;
  std::optional<Place> cursor_;
  Style style_;
};

}  // namespace gridrule::terminal
