// Gray-Scott reaction-diffusion in doubles on a torus, four neighbours, vectorised by the compiler.
// usage: grayscott SIDE STEPS    (check = final mean of v)
#include <cstring>

#include "tests/bench/yardsticks/common.hpp"

int main(int, char** argv) {
  const int side = atoi(argv[1]), steps = atoi(argv[2]), w = side + 2;
  std::vector<double> u(size_t(w) * w, 1), v(u.size()), u2(u.size()), v2(u.size());
  for (int y = 0; y < side; ++y)
    for (int x = 0; x < side; ++x)
      if (x % 32 < 8 && y % 32 < 8) u[(y + 1) * w + x + 1] = 0.5, v[(y + 1) * w + x + 1] = 0.25;
  double start = now();
  for (int s = 0; s < steps; ++s) {
    for (double* f : {u.data(), v.data()}) {
      std::memcpy(f, f + side * w, w * sizeof *f), std::memcpy(f + (side + 1) * w, f + w, w * sizeof *f);
      for (int y = 1; y <= side; ++y) f[y * w] = f[y * w + side], f[y * w + side + 1] = f[y * w + 1];
    }
    for (int y = 1; y <= side; ++y) {
      const double* __restrict a = &u[y * w], * __restrict b = &v[y * w];
      double* __restrict a2 = &u2[y * w], * __restrict b2 = &v2[y * w];
#pragma GCC ivdep  // NOLINT(clang-diagnostic-unknown-pragmas)
      for (int x = 1; x <= side; ++x) {
        double react = a[x] * b[x] * b[x];
        a2[x] = a[x] + 0.16 * (a[x - w] + a[x + 1] + a[x + w] + a[x - 1] - 4 * a[x]) - react + 0.035 * (1 - a[x]);
        b2[x] = b[x] + 0.08 * (b[x - w] + b[x + 1] + b[x + w] + b[x - 1] - 4 * b[x]) + react - 0.095 * b[x];
      }
    }
    u.swap(u2), v.swap(v2);
  }
  double seconds = now() - start, sum = 0;
  for (int y = 1; y <= side; ++y)
    for (int x = 1; x <= side; ++x) sum += v[y * w + x];
  report(double(side) * side * steps, seconds, sum / side / side);
}
