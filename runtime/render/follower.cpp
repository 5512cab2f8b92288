#include "runtime/render/follower.hpp"

#include <algorithm>

#include "runtime/render/overlay.hpp"

namespace gridrule::picture {

Follower::Follower(const ir::Program& program, std::optional<Scale> closest)
    : painter_(program), hexagonal_(is_hexagonal(program)), closest_(closest.value_or(Scale{.pixels = 12})) {}

Scale Follower::scale_for(const Region& view) const {
  const Word across = view.width + (hexagonal_ ? view.height / 2 : 0);
  const Word pixels = std::min({width / across, height / view.height, closest_.pixels});
  if (pixels >= 1 && closest_.block == 1) return {.pixels = pixels};
  return {.block = std::max({blocks_in(across, width), blocks_in(view.height, height), closest_.block})};
}

Image Follower::frame(Observer& observer) {
  view_ = view_around(view_, observer.bounds());
  const Scale scale = scale_for(view_);
  // More than fills the frame, even in the slanting rows of hexagons.
  const Word slack = hexagonal_ ? 2 : 1;
  const ir::Grid shown{(slack * width / scale.pixels + 2) * scale.block,
                       (slack * height / scale.pixels + 2) * scale.block};
  const Region region{view_.left + (view_.width - shown.width) / 2, view_.top + (view_.height - shown.height) / 2,
                      shown.width, shown.height};
  const Canvas whole(shown, hexagonal_, scale);
  Image all{whole.width(), whole.height(),
            whole.spread(painter_.paint(observer, region, scale.block).pixels, Canvas::outside)};
  draw_overlay(observer, painter_, whole, region, all);

  Image middle{width, height};
  middle.pixels.reserve(width * height);
  for (Word y = 0; y < height; ++y) {
    const auto row =
        all.pixels.begin() + (y + (whole.height() - height) / 2) * whole.width() + (whole.width() - width) / 2;
    middle.pixels.insert(middle.pixels.end(), row, row + width);
  }
  return middle;
}

}  // namespace gridrule::picture
