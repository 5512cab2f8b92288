// A viewer with its presenter, driven without a terminal, a thread or a clock.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

#include "runtime/terminal/presenter.hpp"
#include "runtime/terminal/viewer.hpp"
#include "tests/support/scratch.hpp"

namespace gridrule::terminal {

using Folder = testing::Scratch;

inline Opening opening_of(const std::string& world) {
  Opening opening{.read = [world] { return read_world(world); }, .options = {.seed = 7}};
  opening.options.engine = "reference";
  if (std::filesystem::exists(world)) opening.file = world;
  return opening;
}

inline Opening written(const std::string& text) {
  Opening opening = opening_of("");
  opening.read = [text] { return read_world(make_source("world.yaml", text)); };
  return opening;
}

// It starts paused.
struct Sitting {
  explicit Sitting(Opening opening, Size window = {100, 30}, bool in_colour = true)
      : presenter(std::move(opening), in_colour), viewer(presenter.perform({.window = window}), window) {
    if (viewer.next_wake()) viewer.handle({.key = Keymap(viewer.scene().facts.keys).key_for(Command::play)});
    settle();
  }

  void settle() {
    while (const std::optional<Order> order = viewer.take_order(now)) viewer.receive(presenter.perform(*order), now);
  }
  void type(std::string_view bytes) {
    InputReader reader;
    for (const Input& input : reader.read(bytes)) viewer.handle(input);
    for (const Input& input : reader.after_silence()) viewer.handle(input);
    settle();
  }
  void wait(double seconds) {
    for (const double end = now + seconds; now < end; now += 0.001) settle();
  }
  void reload() {
    viewer.reload();
    settle();
  }
  void point(Input::Kind kind, Cell cell) {
    const Box area = panes_for(viewer.scene(), viewer.draw().size()).picture;
    const Place place = Projection(viewer.scene().sheet, area.size, {}).box_of(cell).place;
    viewer.handle({.kind = kind, .place = {area.place.column + place.column, area.place.row + place.row}});
    settle();
  }
  void click(Cell cell) {
    point(Input::Kind::press, cell);
    point(Input::Kind::release, cell);
  }

  [[nodiscard]] std::string text() const {
    const Canvas canvas = viewer.draw();
    std::string all;
    for (int row = 0; row < canvas.size().rows; ++row) all += canvas.row_text(row) + "\n";
    return all;
  }
  [[nodiscard]] bool shows(std::string_view part) const { return text().find(part) != std::string::npos; }
  // The picture's rows that hold text, without the margin that they share.
  [[nodiscard]] std::vector<std::string> picture() const {
    const Canvas& canvas = viewer.scene().picture;
    std::vector<std::string> rows;
    std::size_t margin = std::string::npos;
    for (int row = 0; row < canvas.size().rows; ++row) {
      const std::string line = canvas.row_text(row);
      margin = std::min(margin, line.find_first_not_of(' '));
      if (const std::size_t last = line.find_last_not_of(' '); last != std::string::npos)
        rows.push_back(line.substr(0, last + 1));
    }
    for (std::string& row : rows) row.erase(0, margin);
    return rows;
  }
  [[nodiscard]] Observer& world() const { return presenter.playback().observer(); }

  Presenter presenter;
  Viewer viewer;
  double now = 1;
};

}  // namespace gridrule::terminal
