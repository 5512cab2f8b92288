// What the person at the terminal has chosen, and the frame that they see. It needs neither terminal nor clock.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "runtime/terminal/input.hpp"
#include "runtime/terminal/pace.hpp"
#include "runtime/terminal/panels.hpp"
#include "runtime/terminal/saving.hpp"

namespace gridrule::terminal {

// One order is out at a time. Until its scene comes back, the last one stays in view and keys are still answered.
class Viewer {
 public:
  Viewer(Scene first, Size window);

  void handle(const Input& input);
  void resize(Size window);
  void reload();
  void tell(std::string notice);

  // Times are in seconds.
  std::optional<Order> take_order(double now);
  void receive(Scene scene, double now);
  // When to ask for an order again even if nothing happens. While paused, never.
  [[nodiscard]] std::optional<double> next_wake() const;

  [[nodiscard]] Canvas draw() const;
  [[nodiscard]] const Scene& scene() const { return scene_; }
  // Quitting waits only for what is being saved.
  [[nodiscard]] bool finished() const { return quitting_ && !save_asked_ && !saving_; }

 private:
  enum class Mode : std::uint8_t { watch, inspect, paint, params, help };

  struct Grip {
    Place place;
    bool moved = false;
  };

  void press(const std::string& key);
  void obey(Command command);
  void type(const std::string& key);
  void use_mouse(const Input& input);
  void drag_to(Place place);

  void ask(Action action);
  void ask_for_step(Action action);
  void save(Saver saver);
  void switch_to(Mode mode);
  void choose_brush(int by);
  void move(Place by);
  void zoom(bool in);
  void act();
  void close();
  void look_through(const Camera& camera);
  void point_at(const picture::Pointer& pointer);
  void paint_to(const picture::Pointer& pointer);

  [[nodiscard]] Projection projection() const;
  [[nodiscard]] bool has_cursor() const { return mode_ == Mode::inspect || mode_ == Mode::paint; }
  [[nodiscard]] bool shows_trouble() const { return mode_ == Mode::watch && !trouble_.empty() && !trouble_closed_; }
  [[nodiscard]] Box dialog_area() const;
  [[nodiscard]] std::optional<Dialog> dialog() const;
  [[nodiscard]] std::vector<Line> header() const;
  [[nodiscard]] std::vector<Line> footer() const;
  [[nodiscard]] Line hint(const std::vector<Command>& commands, std::string_view about) const;

  Scene scene_;
  Size window_;
  Keymap keymap_;
  Pace pace_;
  Camera camera_;
  Mode mode_ = Mode::watch;
  picture::Pointer cursor_;
  std::size_t brush_ = 0;
  std::size_t param_ = 0;
  std::optional<std::string> typed_;
  int first_line_ = 0;  // Of a dialog that scrolls.
  std::optional<Grip> grip_;

  std::string notice_;
  std::optional<double> noticed_at_;
  std::string trouble_;  // Its text, to tell a new one from one that was closed.
  bool trouble_closed_ = false;
  bool halted_by_failure_ = false;

  std::vector<Action> actions_;
  bool stale_ = true;
  std::optional<double> ordered_at_;
  bool slow_ = false;     // The order that is out has taken noticeably long.
  bool lagging_ = false;  // The last one took several frames.
  bool save_asked_ = false;
  bool saving_ = false;
  bool quitting_ = false;
};

}  // namespace gridrule::terminal
