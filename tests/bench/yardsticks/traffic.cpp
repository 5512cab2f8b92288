// Nagel and Schreckenberg's ring road. Cars cannot overtake, so they are kept in their order along the road, and the
// gap to the next is one subtraction.
// usage: traffic LENGTH STEPS    (check = flow in the last step)
#include <algorithm>
#include <numeric>

#include "tests/bench/yardsticks/common.hpp"

int main(int, char** argv) {
  const int length = atoi(argv[1]), steps = atoi(argv[2]), cars = length / 5, top_speed = 5;
  Random random{1};
  std::vector<int> cells(length), speeds(cars);
  std::iota(cells.begin(), cells.end(), 0);
  random.shuffle(cells);
  cells.resize(cars);
  std::ranges::sort(cells);
  cells.push_back(0);
  const double start = now();
  for (int s = 0; s < steps; ++s) {
    cells[cars] = cells[0];
    for (int car = 0; car < cars; ++car) {
      const int ahead = cells[car + 1] - cells[car] - 1, gap = ahead < 0 ? ahead + length : ahead;
      const int speed = std::max(0, std::min({speeds[car] + 1, top_speed, gap}) - (random.unit() < 0.25));
      const int cell = cells[car] + speed;
      speeds[car] = speed;
      cells[car] = cell >= length ? cell - length : cell;
    }
  }
  report(double(cars) * steps, now() - start, std::accumulate(speeds.begin(), speeds.end(), 0.0) / length);
}
