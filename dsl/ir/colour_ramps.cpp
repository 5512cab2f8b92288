// A ramp is a few evenly spaced colours, joined by straight lines.
#include <algorithm>
#include <array>
#include <span>

#include "dsl/ir/colour.hpp"

namespace gridrule::ir {
namespace {

// Every fifteenth colour of the originals, which these follow to within 6 in 255. Viridis, magma, inferno and plasma
// are by Nathaniel Smith and Stefan van der Walt, viridis with Eric Firing (CC0); turbo is by Anton Mikhailov at Google
// (Apache 2.0).
constexpr std::array viridis{0x440154, 0x481769, 0x472a7a, 0x433d84, 0x3d4e8a, 0x355e8d, 0x2e6d8e, 0x297b8e, 0x23898e,
                             0x1f978b, 0x21a585, 0x2eb37c, 0x46c06f, 0x65cb5e, 0x89d548, 0xb0dd2f, 0xd8e219, 0xfde725};
constexpr std::array magma{0x000004, 0x090720, 0x1a1042, 0x311165, 0x4a1079, 0x621980, 0x792282, 0x912b81, 0xaa337d,
                           0xc23b75, 0xd9466b, 0xec5860, 0xf7725c, 0xfc8e64, 0xfeaa74, 0xfec68a, 0xfde2a3, 0xfcfdbf};
constexpr std::array inferno{0x000004, 0x0a0722, 0x1e0c45, 0x380962, 0x510e6c, 0x69166e, 0x801f6c, 0x982766, 0xb0315b,
                             0xc63d4d, 0xd94d3d, 0xe9612b, 0xf47918, 0xfa9407, 0xfcb014, 0xf8cd37, 0xf2ea69, 0xfcffa4};
constexpr std::array plasma{0x0d0887, 0x2f0596, 0x4903a0, 0x6100a7, 0x7801a8, 0x8e0ca4, 0xa21d9a, 0xb42e8d, 0xc43e7f,
                            0xd24f71, 0xde6164, 0xe97257, 0xf3854b, 0xf99a3e, 0xfdaf31, 0xfdc627, 0xf8df25, 0xf0f921};
constexpr std::array turbo{0x30123b, 0x3f3e9c, 0x4666dd, 0x458cfd, 0x2fb2f4, 0x1ad4d0, 0x22ebaa, 0x52fa7a, 0x8bff4b,
                           0xb7f735, 0xdbe236, 0xf5c53a, 0xfea130, 0xf9751d, 0xe84b0c, 0xce2d04, 0xa91601, 0x7a0403};
constexpr std::array grey{0x000000, 0xffffff};
// The hue wheel, which ends where it began.
constexpr std::array rainbow{0xff0000, 0xffff00, 0x00ff00, 0x00ffff, 0x0000ff, 0xff00ff, 0xff0000};

struct Ramp {
  std::string_view name;
  std::span<const Colour> points;
};

constexpr auto ramps = std::to_array<Ramp>({
    {"viridis", viridis},
    {"magma", magma},
    {"inferno", inferno},
    {"plasma", plasma},
    {"turbo", turbo},
    {"grey", grey},
    {"gray", grey},
    {"rainbow", rainbow},
});

constexpr int last_shade = 255;

Colour shade_of(std::span<const Colour> points, int shade) {
  const int gaps = static_cast<int>(points.size()) - 1;
  const int gap = std::min(shade * gaps / last_shade, gaps - 1);
  const int weight = shade * gaps - gap * last_shade;
  Colour colour = 0;
  for (const int shift : {0, 8, 16}) {
    const int from = points[gap] >> shift & 0xff;
    const int to = points[gap + 1] >> shift & 0xff;
    colour |= (from * (last_shade - weight) + to * weight + last_shade / 2) / last_shade << shift;
  }
  return colour;
}

}  // namespace

std::optional<std::vector<Colour>> ramp_colours(std::string_view name) {
  const auto ramp = std::ranges::find(ramps, name, &Ramp::name);
  if (ramp == ramps.end()) return std::nullopt;
  std::vector<Colour> colours(last_shade + 1);
  for (int shade = 0; shade <= last_shade; ++shade) colours[shade] = shade_of(ramp->points, shade);
  return colours;
}

std::vector<std::string> ramp_names() {
  std::vector<std::string> names(ramps.size());
  std::ranges::transform(ramps, names.begin(), &Ramp::name);
  return names;
}

}  // namespace gridrule::ir
