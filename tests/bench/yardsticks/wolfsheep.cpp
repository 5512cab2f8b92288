// Wolves, sheep and grass on a torus, many animals to a cell, random order, one thread.
// usage: wolfsheep SIDE STEPS RUNS    (10% sheep, 5% wolves; check = mean final sheep per cell)
#include "tests/bench/yardsticks/common.hpp"

struct Animal {
  double energy;
  int x, y, after;
  bool alive;
};

int main(int, char** argv) {
  const int side = atoi(argv[1]), steps = atoi(argv[2]), runs = atoi(argv[3]), cells = side * side;
  const int dx[8] = {0, 1, 1, 1, 0, -1, -1, -1}, dy[8] = {-1, -1, 0, 1, 1, 1, 0, -1};
  double turns = 0, left = 0, start = now();
  for (int run = 0; run < runs; ++run) {
    Random random{uint64_t(run) * 7919 + 1};
    std::vector<uint8_t> countdown(cells);  // 0 is grown grass
    std::vector<Animal> sheep, wolves;
    std::vector<int> first(cells);
    for (auto& c : countdown) c = random.below(2) ? 0 : 1 + random.below(10);
    auto scatter = [&](std::vector<Animal>& herd, int n, int gain) {
      while (n--)
        herd.push_back({1.0 + random.below(2 * gain), int(random.below(side)), int(random.below(side)), 0, true});
    };
    scatter(sheep, cells / 10, 5), scatter(wolves, cells / 20, 13);
    auto walk = [&](Animal& a) {
      int d = random.below(8);
      a.x += dx[d], a.y += dy[d], a.energy -= 1;
      a.x += side * ((a.x < 0) - (a.x == side)), a.y += side * ((a.y < 0) - (a.y == side));
      return a.y * side + a.x;
    };
    auto live_on = [&](std::vector<Animal>& herd, size_t i, double floor, double fertility) {
      if (herd[i].energy < floor)
        herd[i].alive = false;
      else if (random.unit() < fertility)
        herd[i].energy /= 2, herd.push_back(herd[i]);
    };
    for (int s = 0; s < steps; ++s) {
      turns += sheep.size() + wolves.size();
      random.shuffle(sheep);
      for (size_t i = 0, n = sheep.size(); i < n; ++i) {
        int at = walk(sheep[i]);
        if (!countdown[at]) sheep[i].energy += 5, countdown[at] = 10;
        live_on(sheep, i, 1, 0.4);
      }
      std::fill(first.begin(), first.end(), -1);
      for (size_t i = 0; i < sheep.size(); ++i)  // already shuffled, so a cell's first sheep is a random one
        if (sheep[i].alive) sheep[i].after = std::exchange(first[sheep[i].y * side + sheep[i].x], i);
      random.shuffle(wolves);
      for (size_t i = 0, n = wolves.size(); i < n; ++i) {
        int at = walk(wolves[i]), prey = first[at];
        if (prey >= 0) sheep[prey].alive = false, first[at] = sheep[prey].after, wolves[i].energy += 13;
        live_on(wolves, i, 0, 0.2);
      }
      for (auto* herd : {&sheep, &wolves}) std::erase_if(*herd, [](auto& a) { return !a.alive; });
      for (auto& c : countdown) c -= c > 0;
    }
    left += sheep.size();
  }
  report(turns, now() - start, left / runs / cells);
}
