#include "runtime/terminal/scene.hpp"

#include <algorithm>

namespace gridrule::terminal {

Panes panes_for(const Scene& scene, Size window) {
  const int side_columns = scene.plots.empty() ? 28 : std::clamp(window.columns / 3, 28, 48);
  constexpr int margin = 2;
  const int rows = std::max(window.rows - 2, 0);

  const int left = window.columns - side_columns - 2 * margin;
  const Panes beside{{{1, 1}, {left - 1, rows}}, {{left + margin, 2}, {side_columns, rows - 2}}, true};

  const int abreast = std::max(window.columns / series_columns, 1);
  const int low = scene.plots.empty()
                      ? std::min((static_cast<int>(scene.series.size()) + abreast - 1) / abreast, rows / 6)
                      : std::min(rows / 3, 9);
  const Panes under{{{0, 1}, {window.columns, rows - low}}, {{1, 1 + rows - low}, {window.columns - 1, low}}, false};

  if (left < side_columns) return under;
  const Word zoom_beside = fitting_zoom(scene.sheet, beside.picture.size);
  return zoom_beside >= std::min<Word>(fitting_zoom(scene.sheet, under.picture.size), 1) ? beside : under;
}

}  // namespace gridrule::terminal
