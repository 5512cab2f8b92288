// What passes between the thread that answers keys and the one that runs the world.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "runtime/playback/playback.hpp"
#include "runtime/terminal/projection.hpp"

namespace gridrule::terminal {

using Action = std::function<void(Playback&)>;

struct Order {
  std::vector<Action> actions;
  std::int64_t steps = 0;  // As many of them as a frame has time for.
  Size window;
  Camera camera;
  std::optional<picture::Pointer> cursor;
  bool inspecting = false;
};

// A population or a measure.
struct Series {
  std::string name;
  Piece swatch;
  ir::Colour colour = no_colour;
  bool is_measure = false;
  std::string value;
  std::vector<double> past;  // One for each frame, ending with the present. NaN where it was no number.
};

// A declared chart: curves, or bars.
struct Plot {
  struct Curve {
    std::string name;
    ir::Colour colour = no_colour;
    std::vector<Point> points;  // NaN makes a gap.
  };

  std::string name;
  std::string across;
  std::vector<Curve> curves;
  picture::Histogram bars;
};

struct Brush {
  std::string name;
  Piece swatch;
  ir::SpeciesId species = 0;
};

// These change only when the world is loaded.
struct Facts {
  std::string name;
  std::string description;
  std::vector<document::Param> params;
  std::vector<Brush> brushes;
  std::set<std::string> keys;
  std::vector<std::string> buttons;
  std::optional<double> pace;
  bool answers_clicks = false;
  bool moves = false;  // In a step, and not only on events.
};

struct Scene {
  Facts facts;
  Sheet sheet;
  std::int64_t step = 0;
  std::int64_t seed = 0;
  bool stopped = false;
  Canvas picture;
  std::vector<Series> series;
  std::vector<Plot> plots;  // In place of the series' sparklines.
  std::vector<Line> inspection;
  std::set<std::filesystem::path> files;

  std::vector<Diagnostic> warnings;
  std::vector<Diagnostic> mistakes;  // Of the file as last saved.
  std::optional<Diagnostic> failure;
  // These tell of the last order alone.
  std::string notice;
  bool halted = false;
  bool restarted = false;
};

// How the window is shared, under the header and over the footer.
struct Panes {
  Box picture;
  Box series;
  bool series_beside = false;
};
// The series go beside the picture, or under it if the world can then be drawn larger.
Panes panes_for(const Scene& scene, Size window);
// The least width of a series under the picture.
constexpr int series_columns = 36;

}  // namespace gridrule::terminal
