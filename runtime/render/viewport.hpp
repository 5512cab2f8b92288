// Where figures and lines lie among the pixels of a picture, and how much of each pixel they cover.
#pragma once

#include <algorithm>
#include <cmath>

#include "runtime/render/figures.hpp"

namespace gridrule::picture {

// How cells lie in a picture.
struct Lattice {
  Point corner;  // In pixels: the top left of the first cell.
  Point cell;    // In pixels: from one column to the next, and one row to the next.
  bool hexagonal = false;
};

class Viewport {
 public:
  // `cells` begin at the lattice's corner, and the picture is `width` by `height` pixels.
  Viewport(const Lattice& lattice, const Sight& cells, bool wraps_x, Word width, Word height);

  // What can be seen. Places are counted from its corner.
  [[nodiscard]] const Sight& sight() const { return sight_; }
  [[nodiscard]] Point pixel_of(Point place) const;
  [[nodiscard]] Point place_of(Point pixel) const;
  // These are in pixels.
  [[nodiscard]] Point cell() const { return lattice_.cell; }
  [[nodiscard]] double size_of(const Figure& figure) const;
  [[nodiscard]] double ring_stroke(double size) const;
  [[nodiscard]] double line_stroke() const;

  // Each calls plot(x, y, share) for the pixels that it touches.
  template <class Plot>
  void cover(const Figure& figure, const Plot& plot) const;
  template <class Plot>
  void cover(const Segment& line, const Plot& plot) const;

 private:
  // From the edge of a shape that is turned and scaled, and negative within it. Further out than half a pixel, it may
  // be too little.
  class Distance {
   public:
    Distance(const Figure& figure, double size, double ring_stroke);
    double operator()(Point from_centre) const;

   private:
    std::array<Point, std::max(square_outline.size(), arrow_outline.size())> corners_;
    std::size_t corner_count_ = 0;
    double radius_;
    double stroke_;  // 0 for a dot.
  };

  static Word pixel_within(double place, Word extent) {
    return static_cast<Word>(std::clamp(place, 0.0, static_cast<double>(extent)));
  }

  Lattice lattice_;
  Sight sight_;
  Word width_;
  Word height_;
};

double distance_to_segment(Point point, Point start, Point end);

template <class Plot>
void Viewport::cover(const Figure& figure, const Plot& plot) const {
  const Point centre = pixel_of(figure.centre);
  const double size = size_of(figure);
  const double reach = size * reach_of(figure.shape) + 0.5;
  const Distance distance_of(figure, size, ring_stroke(size));
  const Word left = pixel_within(centre.x - reach, width_);
  const Word right = pixel_within(centre.x + reach + 1, width_);
  const Word bottom = pixel_within(centre.y + reach + 1, height_);
  for (Word y = pixel_within(centre.y - reach, height_); y < bottom; ++y) {
    for (Word x = left; x < right;) {
      const double distance =
          distance_of({static_cast<double>(x) + 0.5 - centre.x, static_cast<double>(y) + 0.5 - centre.y});
      // So many pixels on are as surely all in or all out.
      const Word end = std::min(x + 1 + std::max<Word>(static_cast<Word>(std::abs(distance) - 0.5), 0), right);
      if (distance >= 0.5) x = end;
      for (; x < end; ++x) plot(x, y, std::min(0.5 - distance, 1.0));
    }
  }
}

template <class Plot>
void Viewport::cover(const Segment& line, const Plot& plot) const {
  const Point start = pixel_of(line.start);
  const Point end = pixel_of({line.start.x + line.offset.x, line.start.y + line.offset.y});
  const double reach = line_stroke() / 2 + 0.5;
  if (!std::isfinite(distance_to_segment({}, start, end))) return;
  const Word bottom = pixel_within(std::max(start.y, end.y) + reach + 1, height_);
  for (Word y = pixel_within(std::min(start.y, end.y) - reach, height_); y < bottom; ++y) {
    const double middle = static_cast<double>(y) + 0.5;
    const auto x_at = [&](double down, double if_level) {
      if (start.y == end.y) return if_level;
      return start.x + (end.x - start.x) * std::clamp((down - start.y) / (end.y - start.y), 0.0, 1.0);
    };
    const double above = x_at(middle - reach, start.x);
    const double below = x_at(middle + reach, end.x);
    const Word right = pixel_within(std::max(above, below) + reach + 1, width_);
    for (Word x = pixel_within(std::min(above, below) - reach, width_); x < right; ++x) {
      const double share = reach - distance_to_segment({static_cast<double>(x) + 0.5, middle}, start, end);
      if (share > 0) plot(x, y, std::min(share, 1.0));
    }
  }
}

}  // namespace gridrule::picture
