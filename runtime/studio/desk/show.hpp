// A world being shown in a page: it carries out orders, and answers each with a frame.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "runtime/playback/facts.hpp"
#include "runtime/playback/playback.hpp"
#include "runtime/studio/desk/camera.hpp"

namespace gridrule::studio {

class Show {
 public:
  // These throw InputError or RunError. A reload then leaves the world as it was.
  explicit Show(Opening opening);
  void reload();

  Playback& playback() { return playback_; }
  Simulation& simulation() { return playback_.simulation(); }
  Data describe();
  // From an `Order` to a `Frame`. Throws InputError, having done nothing, if the order is malformed.
  Message perform(const Data& order);
  // Of a place in the picture. Nothing, if it is off the grid.
  std::optional<Cell> cell_at(Cell place);

 private:
  // What the next frame tells only once.
  struct News {
    bool world = false;
    bool restarted = false;
    std::vector<Data> samples;
    std::optional<Diagnostic> failure;
    std::string notice;
  };
  using Action = std::function<void()>;

  template <class Work>
  void attempt(const Work& work);
  Action read_action(const Data& action);
  void begin_anew();
  void changed();
  void perform_deed(History::Deed deed);
  void restart(std::int64_t seed);
  void step_back();
  void set_param(const std::string& name, const std::string& value);
  void paint(ir::SpeciesId species, const std::vector<Cell>& places);
  void advance(std::int64_t steps, double seconds);
  void take_sample();
  Data frame_data(Data picture, Data inspection, bool wants_hash);

  Playback playback_;
  Camera camera_;
  News news_;
  bool sampled_ = false;
  Appeared appeared_;
  std::vector<std::string> values_;
};

}  // namespace gridrule::studio
