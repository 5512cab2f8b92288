// Passes a page's orders to the playback, and answers each with a frame.
#pragma once

#include <functional>
#include <optional>

#include "runtime/studio/requests/camera.hpp"
#include "runtime/studio/requests/inspector.hpp"

namespace gridrule::studio {

class Presenter {
 public:
  // Throws InputError or RunError.
  explicit Presenter(Opening opening);

  Playback& playback() { return playback_; }
  Data describe();
  // From an `Order` to a `Frame`. Throws InputError, having done nothing, if the order is malformed.
  Message perform(const Data& order);
  // Of a place in the picture. Nothing, if it is off the grid.
  [[nodiscard]] std::optional<Cell> cell_at(Cell place) const;

 private:
  using Action = std::function<void()>;

  [[nodiscard]] picture::Pointer read_pointer(const Data& numbers) const;
  Action read_action(const Data& action);
  Data frame_data(Data picture, Data inspection, bool wants_hash);

  std::optional<Camera> camera_;
  Inspector inspector_;
  Playback playback_;  // After the camera, which it makes.
};

}  // namespace gridrule::studio
