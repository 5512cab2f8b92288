// Schelling's segregation on a walled grid: radius 2, content with 8 of one's own kind, 80% full.
// usage: schelling SIDE STEPS RUNS    (check = mean share that stayed put in the last step)
#include "tests/bench/yardsticks/common.hpp"

int main(int, char** argv) {
  const int side = atoi(argv[1]), steps = atoi(argv[2]), runs = atoi(argv[3]), w = side + 4,
            people = side * side / 5 * 4;
  double content = 0, start = now();
  for (int run = 0; run < runs; ++run) {
    Random random{uint64_t(run) * 7919 + 1};
    std::vector<uint8_t> group(size_t(w) * w);
    std::vector<int> homes;
    for (int y = 2; y < side + 2; ++y)
      for (int x = 2; x < side + 2; ++x) homes.push_back(y * w + x);
    random.shuffle(homes);
    std::vector<int> vacant(homes.begin() + people, homes.end());
    homes.resize(people);
    for (int i = 0; i < people; ++i) group[homes[i]] = 1 + i % 2;
    for (int s = 0; s < steps; ++s) {
      random.shuffle(homes);
      for (int& at : homes) {
        const uint8_t me = group[at];
        int same = -1;
        for (int y = -2; y <= 2; ++y)
          for (int x = -2; x <= 2; ++x) same += group[at + y * w + x] == me;
        if (same >= 8) {
          content += s == steps - 1;
          continue;
        }
        group[at] = 0, std::swap(at, vacant[random.below(vacant.size())]), group[at] = me;
      }
    }
  }
  report(double(people) * steps * runs, now() - start, content / people / runs);
}
