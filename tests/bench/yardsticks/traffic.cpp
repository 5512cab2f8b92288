// Nagel and Schreckenberg's ring road, in two ways. `cells` goes along a road of cells, as a general simulator must.
// `cars` uses the fact that none overtakes: it keeps them in their order, so that a gap is one subtraction.
// usage: traffic LENGTH STEPS cells|cars    (check = flow in the last step)
#include <algorithm>
#include <numeric>
#include <string_view>

#include "tests/bench/yardsticks/common.hpp"

namespace {

constexpr int top_speed = 5;

int next_speed(int speed, int gap, Random& random) {
  return std::max(0, std::min({speed + 1, top_speed, gap}) - (random.unit() < 0.25));
}

// Each gives the sum of the last speeds.
double along_cells(const std::vector<int>& places, int length, int steps, Random random) {
  // 0 is empty, and a car is its speed plus 1.
  std::vector<uint8_t> road(length + top_speed), next(road.size());
  for (const int place : places) road[place] = 1;
  for (int s = 0; s < steps; ++s) {
    int ahead = length + static_cast<int>(std::ranges::find_if(road, [](int car) { return car != 0; }) - road.begin());
    std::ranges::fill(next, 0);
    for (int x = length - 1; x >= 0; --x) {
      if (road[x] == 0) continue;
      const int speed = next_speed(road[x] - 1, ahead - x - 1, random);
      next[x + speed < length ? x + speed : x + speed - length] = speed + 1;
      ahead = x;
    }
    road.swap(next);
  }
  return std::accumulate(road.begin(), road.end(), 0.0) - static_cast<double>(places.size());
}

double along_cars(std::vector<int> places, int length, int steps, Random random) {
  const int cars = static_cast<int>(places.size());
  std::vector<int> speeds(cars);
  places.push_back(0);
  for (int s = 0; s < steps; ++s) {
    places[cars] = places[0];
    for (int car = 0; car < cars; ++car) {
      const int ahead = places[car + 1] - places[car] - 1;
      speeds[car] = next_speed(speeds[car], ahead < 0 ? ahead + length : ahead, random);
      const int place = places[car] + speeds[car];
      places[car] = place < length ? place : place - length;
    }
  }
  return std::accumulate(speeds.begin(), speeds.end(), 0.0);
}

}  // namespace

int main(int, char** argv) {
  const int length = atoi(argv[1]), steps = atoi(argv[2]);
  Random random{1};
  std::vector<int> places(length);
  std::iota(places.begin(), places.end(), 0);
  random.shuffle(places);
  places.resize(length / 5);
  std::ranges::sort(places);
  const double start = now();
  const double speeds = std::string_view(argv[3]) == "cars" ? along_cars(places, length, steps, random)
                                                            : along_cells(places, length, steps, random);
  report(static_cast<double>(places.size()) * steps, now() - start, speeds / length);
}
