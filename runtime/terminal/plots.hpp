// The charts that a world declares.
#pragma once

#include <deque>
#include <vector>

#include "runtime/terminal/artist.hpp"
#include "runtime/terminal/scene.hpp"

namespace gridrule::terminal {

std::vector<Plot> plots_of(const Playback& playback, const Artist& artist, const std::deque<Sample>& samples);

// Its name, its picture with the ends of its scale, and a line that says what runs across.
constexpr int least_plot_rows = 4;
Canvas draw_plot(const Plot& plot, Size size);

}  // namespace gridrule::terminal
