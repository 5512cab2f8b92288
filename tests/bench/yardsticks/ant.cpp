// Langton's ant on a torus, one byte a cell.
// usage: ant SIDE STEPS    (check = final share of black cells)
#include "tests/bench/yardsticks/common.hpp"

int main(int, char** argv) {
  const int side = atoi(argv[1]), steps = atoi(argv[2]);
  const int dx[4] = {0, 1, 0, -1}, dy[4] = {-1, 0, 1, 0};
  std::vector<uint8_t> black(size_t(side) * side);
  int x = side / 2, y = side / 2, heading = 0;
  const double start = now();
  for (int s = 0; s < steps; ++s) {
    uint8_t& tile = black[size_t(y) * side + x];
    heading = (heading + 1 + 2 * tile) & 3;
    tile ^= 1;
    x += dx[heading], y += dy[heading];
    x += side * ((x < 0) - (x == side)), y += side * ((y < 0) - (y == side));
  }
  const double seconds = now() - start;
  size_t total = 0;
  for (uint8_t tile : black) total += tile;
  report(steps, seconds, double(total) / side / side);
}
