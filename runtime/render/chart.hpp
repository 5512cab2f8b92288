// Populations and measures over time, as SVG.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "runtime/render/chart_parts.hpp"
#include "runtime/render/image.hpp"
#include "runtime/simulation/observer.hpp"

namespace gridrule::picture {

// A number over time, in bounded memory. Records are merged into runs that keep their extremes, so no spike is lost.
class Series {
 public:
  struct Point {
    std::int64_t step = 0;
    double value = 0;  // Not finite where the line has a gap.
  };

  void add(Point point);
  // In order, with the first record and the last.
  [[nodiscard]] std::vector<Point> points() const;

 private:
  struct Run {
    Point lowest;
    Point highest;

    void take_in(const Run& other);
  };

  std::vector<Run> runs_;
  std::int64_t records_ = 0;
  std::int64_t records_a_run_ = 1;
  Point first_;
  Point last_;
};

// The populations share a panel, but for the backgrounds, which would dwarf them. Each measure that is a number or a
// truth value has its own. A species that never appeared is left out.
class Chart {
 public:
  struct Line {
    std::string name;
    Colour colour = 0;
    bool is_background = false;
    Series series;
  };

  explicit Chart(const ir::Program& program);

  void add(Observer& observer);
  [[nodiscard]] std::string svg() const;

 private:
  std::string title_;
  std::vector<Line> populations_;
  std::vector<Line> measures_;
};

// A pale colour would vanish on white.
Colour on_white(Colour colour);
Extent steps_of(const Chart::Line& line);
Extent values_of(std::span<const Chart::Line> lines);
// With its entry in that row of the legend.
std::string draw_line(const Chart::Line& line, const Panel& panel, const Axis& steps, const Axis& values, int row);

}  // namespace gridrule::picture
