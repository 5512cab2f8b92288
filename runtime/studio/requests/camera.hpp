// The part of a world that a page has in view, as pixels, lines and figures.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "runtime/playback/playback.hpp"
#include "runtime/studio/requests/message.hpp"

namespace gridrule::studio {

// Whatever a page says of a cell, sums of a few stay within a word.
constexpr Word farthest_cell = Word{1} << 60;

struct View {
  picture::Region region;
  Word block = 1;
  // In cells: whatever is so wide has room for a label.
  std::optional<double> legible;
};
View read_view(const Data& data);
Mapping region_data(const picture::Region& region);

class Camera {
 public:
  explicit Camera(const Playback& playback);

  void extend_trail(Observer& observer);

  [[nodiscard]] picture::Region bounds(const Observer& observer) const;
  // A `Picture`, or null.
  Message take_picture(Observer& observer, const View& view) const;

 private:
  [[nodiscard]] picture::Image paint_trail(const picture::Region& region, Word block) const;

  const picture::Painter& painter_;
  bool has_trail_;
  std::deque<std::vector<picture::Colour>> trail_;
  Word first_trail_step_ = 0;
};

}  // namespace gridrule::studio
