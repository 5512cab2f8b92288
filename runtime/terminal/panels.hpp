// What is drawn round the world and over it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "runtime/terminal/keymap.hpp"
#include "runtime/terminal/scene.hpp"

namespace gridrule::terminal {

// The last values that fit, from the least of them to the greatest.
std::string sparkline(std::span<const double> values, int columns);
void draw_series(Canvas& canvas, const Scene& scene, const Panes& panes);
// As many whole items as fit, from the first.
void draw_bar(Canvas& canvas, int row, const std::vector<Line>& items, const Line& on_the_right);

struct Dialog {
  enum class Side : std::uint8_t { middle, bottom, top_left, top_right };

  Piece title;
  std::vector<Line> lines;
  Side side = Side::middle;
};
// How much of a dialog's text a window can show.
Size dialog_room(Size window);
// Over `area`, from that line on.
void draw_dialog(Canvas& canvas, const Box& area, const Dialog& dialog, int first_line = 0);

Dialog help_dialog(const Facts& facts, const Keymap& keymap, Size room);
Dialog params_dialog(const Facts& facts, std::size_t chosen, const std::optional<std::string>& typed, Size room);
// The file's mistakes, else the rule that failed. Without lines if there is neither.
Dialog trouble_dialog(const Scene& scene, Size room);

}  // namespace gridrule::terminal
