// The two forms in which a snapshot holds its layers: drawn, for people to read, and packed.
#pragma once

#include <optional>
#include <vector>

#include "dsl/syntax/data.hpp"
#include "runtime/simulation/observer.hpp"

namespace gridrule::formats {

// One item of a state's `layers`, and the world's layer of that name.
struct SavedLayer {
  ir::LayerId id = 0;
  const Data* data = nullptr;
  bool wants_ids = false;
};

// Nothing, if there is too much to read.
std::optional<Data> draw_layers(const Observer& observer);
void read_drawn_layers(World& world, const std::vector<SavedLayer>& layers);

struct PackedLayers {
  Data layers;  // Says what the text holds.
  Data text;
};
PackedLayers pack_layers(const World& world);
void unpack_layers(World& world, const std::vector<SavedLayer>& layers, const Data& text);

}  // namespace gridrule::formats
