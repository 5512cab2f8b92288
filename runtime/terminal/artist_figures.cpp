// Figures and lines, in braille dots, arrows and labels.
#include <array>
#include <cmath>
#include <map>
#include <numbers>

#include "runtime/terminal/artist.hpp"
#include "runtime/terminal/braille.hpp"
#include "runtime/terminal/dots.hpp"

namespace gridrule::terminal {
namespace {

// In braille dots. From this size a figure is drawn by its outline, and not as one dot or one character.
constexpr double least_outlined = 2.5;
constexpr double least_outlined_arrow = 9;

std::string arrow_for(double facing) {
  constexpr std::array arrows{"→", "↘", "↓", "↙", "←", "↖", "↑", "↗"};
  return arrows[std::lround(std::remainder(facing, 2 * std::numbers::pi) / (std::numbers::pi / 4)) & 7];
}

// Half blocks have two colours, and what is written on one takes both for its paper.
ir::Colour paper_of(const Mark& mark) {
  if (mark.glyph == "▀") return mark.style.ink;
  const bool has_two = mark.glyph == "▄" && mark.style.paper != no_colour;
  return has_two ? picture::mix(mark.style.paper, mark.style.ink, 0.5) : mark.style.paper;
}

// A picture, and what has yet to be put on it.
class Sketch {
 public:
  Sketch(Canvas& canvas, const Projection& projection)
      : canvas_(canvas), projection_(projection), viewport_(projection.viewport()), dots_(canvas.size()) {}

  [[nodiscard]] const picture::Sight& sight() const { return viewport_.sight(); }
  void draw(const picture::Segment& line) { dots_.draw(viewport_, line); }

  void draw(const picture::Figure& figure) {
    const Point centre = viewport_.pixel_of(figure.centre);
    const double size = viewport_.size_of(figure);
    const bool is_arrow = figure.shape == ir::Shape::arrow;
    const bool is_outlined = !figure.is_emoji && size >= (is_arrow ? least_outlined_arrow : least_outlined);
    // An arrow much smaller than a character would hide too much.
    const bool is_sign = is_arrow && !is_outlined && figure.size * viewport_.cell().x >= 1;
    if (is_outlined) dots_.draw(viewport_, figure);
    if (is_sign || !figure.label.empty()) {
      write(centre, figure.label.empty() ? arrow_for(figure.facing) : figure.label, figure.colour);
    } else if (!is_outlined) {
      dots_.raise(static_cast<Word>(std::floor(centre.x)), static_cast<Word>(std::floor(centre.y)), figure.colour);
    }
  }

  // On the characters that `may_hide` gives up.
  template <class MayHide>
  void finish(const MayHide& may_hide) {
    for (Place place; place.row < canvas_.size().rows; ++place.row) {
      for (place.column = 0; place.column < canvas_.size().columns; ++place.column) {
        const Mark& under = canvas_.at(place);
        if (!dots_.has_dots(place) || !may_hide(under) || !projection_.cell_at(place)) continue;
        canvas_.put(place, {dots_.glyph_at(place, under.glyph), legible(dots_.ink_at(place), paper_of(under))});
      }
    }
    dots_ = Braille(canvas_.size());
    for (const auto& [index, text] : texts_)
      canvas_.write(text.place, text.text, legible(text.ink, paper_of(canvas_.at(text.place))));
  }

 private:
  struct Text {
    Place place;
    std::string text;
    ir::Colour ink = no_colour;
  };

  void write(Point centre, const std::string& whole, ir::Colour ink) {
    const std::string text = shortened(whole, widest_text);
    const double left = centre.x / braille_dots.columns - static_cast<double>(width_of(text)) / 2;
    const Place middle{static_cast<int>(std::floor(centre.x / braille_dots.columns)),
                       static_cast<int>(std::floor(centre.y / braille_dots.rows))};
    if (!projection_.cell_at(middle)) return;
    // A narrow one in the very middle of two columns takes the left, as the texts of cells do.
    Place place{static_cast<int>(std::floor(left + 0.5)), middle.row};
    if (!projection_.cell_at(place)) place = middle;
    texts_[place.row * canvas_.size().columns + place.column] = {place, text, ink};
  }

  Canvas& canvas_;
  const Projection& projection_;
  picture::Viewport viewport_;
  Braille dots_;
  std::map<int, Text> texts_;  // By character, where the last one stays.
};

}  // namespace

void Artist::draw_figures(Observer& observer, const Projection& projection, Canvas& canvas) const {
  Sketch sketch(canvas, projection);
  const auto draw = [&](const auto& thing) { sketch.draw(thing); };
  picture::for_each_line(observer, painter_, sketch.sight(), draw);
  // A line would hide the whole of an occupant's character, and so passes behind it.
  sketch.finish(
      [](const Mark& mark) { return mark.glyph == " " || mark.style.ink == muted || is_braille(mark.glyph); });
  picture::for_each_figure(observer, painter_, sketch.sight(), draw);
  sketch.finish([](const Mark&) { return true; });
}

}  // namespace gridrule::terminal
