// The valley's plants and plant eaters on a large walled map, in scan order, one thread.
// usage: elife SIDE STEPS    (5% wall, 15% plant, 2% eater; check = final plants per cell)
#include "tests/bench/yardsticks/common.hpp"

enum Kind : uint8_t { empty, wall, plant, eater };

int main(int, char** argv) {
  const int side = atoi(argv[1]), steps = atoi(argv[2]), w = side + 2;
  const int around[8] = {-w, 1 - w, 1, w + 1, w, w - 1, -1, -w - 1};
  Random random{1};
  std::vector<uint8_t> kind(size_t(w) * w, wall), acted(kind.size());
  std::vector<double> energy(kind.size());
  auto newborn = [&](int k) { return k == plant ? 3 + 4 * random.unit() : 20; };
  for (int y = 1; y <= side; ++y)
    for (int x = 1; x <= side; ++x) {
      double r = random.unit();
      int at = y * w + x;
      kind[at] = r < 0.05 ? wall : r < 0.20 ? plant : r < 0.22 ? eater : empty;
      energy[at] = newborn(kind[at]);
    }
  auto find = [&](int at, int k) {
    unsigned mask = 0;
    for (int d = 0; d < 8; ++d) mask |= unsigned(kind[at + around[d]] == k) << d;
    return mask;
  };
  double turns = 0, start = now();
  for (int s = 0; s < steps; ++s)
    for (int at = w; at < w * (w - 1); ++at) {
      const int me = kind[at];
      if (me < plant) continue;
      if (acted[at]) {
        acted[at] = 0;
        continue;
      }
      ++turns;
      double& e = energy[at];
      unsigned found;
      if (e > (me == plant ? 15 : 60) && (found = find(at, empty))) {
        int to = at + around[random.pick(found)];
        kind[to] = me, energy[to] = newborn(me), acted[to] = 0, e -= 2 * energy[to];
      } else if (me == plant && e < 20) {
        e += 0.5;
      } else if (me == eater && (found = find(at, plant))) {
        int to = at + around[random.pick(found)];
        e += energy[to], kind[to] = empty;
      } else if (me == eater && e > 1 && (found = find(at, empty))) {
        int to = at + around[random.pick(found)];
        kind[to] = me, energy[to] = e - 1, acted[to] = to > at, kind[at] = empty;
      } else if ((e -= 0.2) <= 0) {
        kind[at] = empty;
      }
    }
  double seconds = now() - start, plants = 0;
  for (uint8_t k : kind) plants += k == plant;
  report(turns, seconds, plants / side / side);
}
