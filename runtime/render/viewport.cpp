#include "runtime/render/viewport.hpp"

#include <limits>

namespace gridrule::picture {
namespace {

// Its square.
double gap_to_segment(Point point, Point start, Point end) {
  const Point along{end.x - start.x, end.y - start.y};
  const Point way{point.x - start.x, point.y - start.y};
  const double length = along.x * along.x + along.y * along.y;
  const double share = length > 0 ? std::clamp((way.x * along.x + way.y * along.y) / length, 0.0, 1.0) : 0;
  const Point gap{way.x - share * along.x, way.y - share * along.y};
  return gap.x * gap.x + gap.y * gap.y;
}

}  // namespace

double distance_to_segment(Point point, Point start, Point end) { return std::sqrt(gap_to_segment(point, start, end)); }

Viewport::Viewport(const Lattice& lattice, const Sight& cells, bool wraps_x, Word width, Word height)
    : lattice_(lattice), sight_(cells), width_(width), height_(height) {
  const Point first = place_of({});
  const Point last = place_of({static_cast<double>(width), static_cast<double>(height)});
  const auto whole = [](double place) { return static_cast<Word>(std::floor(std::clamp(place, -0x1p61, 0x1p61))); };
  const Region window = Region::between({whole(first.x), whole(first.y)}, {whole(last.x) + 1, whole(last.y) + 1});
  Region all{0, 0, cells.region.width, cells.region.height};
  // Rows of hexagons that wrap are cut elsewhere than at their seam, and have moved by up to a whole turn.
  if (lattice.hexagonal && wraps_x) all = {window.left, 0, window.width, all.height};
  const Region seen = overlap(window, all);
  lattice_.corner = pixel_of({static_cast<double>(seen.left), static_cast<double>(seen.top)});
  sight_.region = seen.moved({cells.region.left, cells.region.top});
}

Point Viewport::pixel_of(Point place) const {
  return {lattice_.corner.x + (lattice_.hexagonal ? slanted(place).x : place.x) * lattice_.cell.x,
          lattice_.corner.y + place.y * lattice_.cell.y};
}

Point Viewport::place_of(Point pixel) const {
  const double y = (pixel.y - lattice_.corner.y) / lattice_.cell.y;
  return {(pixel.x - lattice_.corner.x) / lattice_.cell.x + (lattice_.hexagonal ? y / 2 : 0), y};
}

double Viewport::size_of(const Figure& figure) const {
  // Rows of hexagons overlap; other cells may be wider than they are high.
  const double cell = std::min(lattice_.cell.x, lattice_.cell.y / (lattice_.hexagonal ? slanted({0, 1}).y : 1));
  return std::max(figure.size * cell, least_figure_pixels);
}

double Viewport::ring_stroke(double size) const {
  return std::max(std::min(ring_width * lattice_.cell.y, size / 4), least_stroke_pixels);
}

double Viewport::line_stroke() const { return std::max(line_width * lattice_.cell.y, least_stroke_pixels); }

Viewport::Distance::Distance(const Figure& figure, double size, double ring_stroke)
    : radius_(size * reach_of(figure.shape)), stroke_(figure.shape == Shape::ring ? ring_stroke : 0) {
  for (const Point corner : outline_of(figure.shape)) corners_[corner_count_++] = turned(corner, figure.facing, size);
}

double Viewport::Distance::operator()(Point from_centre) const {
  const auto [x, y] = from_centre;
  const double out = std::sqrt(x * x + y * y) - radius_;
  if (corner_count_ == 0) return stroke_ > 0 ? std::max(out, -out - stroke_) : out;
  if (out >= 0.5) return out;
  double least = std::numeric_limits<double>::infinity();
  bool is_inside = false;
  Point start = corners_[corner_count_ - 1];
  for (const Point end : std::span(corners_).first(corner_count_)) {
    least = std::min(least, gap_to_segment(from_centre, start, end));
    const bool crosses = (start.y > y) != (end.y > y);
    if (crosses && x < start.x + (y - start.y) / (end.y - start.y) * (end.x - start.x)) is_inside = !is_inside;
    start = end;
  }
  return is_inside ? -std::sqrt(least) : std::sqrt(least);
}

}  // namespace gridrule::picture
