// From the bytes that a terminal sends to keys and the mouse.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/terminal/canvas.hpp"

namespace gridrule::terminal {

struct Input {
  enum class Kind : std::uint8_t { key, press, drag, release, right_press, wheel_up, wheel_down };

  Kind kind = Kind::key;
  std::string key;  // As a world's events name it: "a", "A", "space", "up". Also "ctrl-a" and "alt-a".
  Place place;      // Of the mouse.

  bool operator==(const Input&) const = default;
};

class InputReader {
 public:
  // A sequence may arrive in pieces. One that means nothing here is dropped whole.
  std::vector<Input> read(std::string_view bytes);
  // Escape is a key, and also begins the sequences of others: only a silence after it tells which.
  [[nodiscard]] bool unfinished() const { return !held_.empty(); }
  std::vector<Input> after_silence();

 private:
  std::string held_;
};

}  // namespace gridrule::terminal
