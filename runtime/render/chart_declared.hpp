// The charts that a world declares, as SVG.
#pragma once

#include <string>
#include <vector>

#include "runtime/render/chart.hpp"
#include "runtime/render/histogram.hpp"

namespace gridrule::picture {

// One panel each. A histogram is of the last record.
class DeclaredCharts {
 public:
  explicit DeclaredCharts(const ir::Program& program);

  void add(Observer& observer);
  [[nodiscard]] std::string svg() const;

 private:
  // Of an x against a y, in bounded memory: when it is full, every other point goes.
  struct Path {
    std::vector<Point> points;
    Point last;
    std::int64_t records = 0;
    std::int64_t records_a_point = 1;

    void add(Point point);
  };
  struct Drawn {
    ir::Chart chart;
    std::vector<Chart::Line> lines;
    Path path;
    Histogram bars;
  };

  std::string title_;
  std::vector<Drawn> charts_;
  std::int64_t last_step_ = 0;
};

}  // namespace gridrule::picture
