// Life on a torus, one thread: nine three-input gates for each vector of cells.
// usage: life SIDE STEPS    (SIDE a multiple of 512; check = final density)
//
// The torus is cut into 512 horizontal bands, one for each bit of a vector, so a cell's neighbours
// are whole neighbouring vectors and only the two rows at the band's rim need a bit rotation.
#include "tests/bench/yardsticks/common.hpp"
#ifdef __AVX512F__
#include <immintrin.h>
#endif

using Vec = long long __attribute__((vector_size(64)));
using Bits = unsigned long long __attribute__((vector_size(64)));

template <int table>
inline Vec gate(Vec a, Vec b, Vec c) {
#ifdef __AVX512F__
  return _mm512_ternarylogic_epi64(a, b, c, table);
#else
  if constexpr (table == 0x96) return a ^ b ^ c;
  if constexpr (table == 0xe8) return (a & b) | (c & (a ^ b));
  if constexpr (table == 0x16) return (a ^ b ^ c) & ~(a & b);
  if constexpr (table == 0x29) return (~a & ~(b ^ c)) | (a & ~b & c);
  if constexpr (table == 0xa8) return (a | b) & c;
#endif
}
inline Vec parity(Vec a, Vec b, Vec c) { return gate<0x96>(a, b, c); }
inline Vec majority(Vec a, Vec b, Vec c) { return gate<0xe8>(a, b, c); }

inline Vec band_above(Vec v) {
  Bits b = (Bits)v;
  return (Vec)(b << 1 | __builtin_shufflevector(b, b, 7, 0, 1, 2, 3, 4, 5, 6) >> 63);
}
inline Vec band_below(Vec v) {
  Bits b = (Bits)v;
  return (Vec)(b >> 1 | __builtin_shufflevector(b, b, 1, 2, 3, 4, 5, 6, 7, 0) << 63);
}

// Steps `rows` rows in place. A column holds those rows between two rim rows.
template <int rows>
void step(std::vector<Vec>& grid, int side) {
  struct Column {
    Vec cell[rows], ones[rows], twos[rows];
  };
  auto sums = [&](int x) {
    const Vec* at = &grid[size_t(x) * rows];
    Column c;
    for (int y = 0; y < rows; ++y) {
      Vec up = y ? at[y - 1] : band_above(at[rows - 1]), down = y + 1 < rows ? at[y + 1] : band_below(at[0]);
      c.cell[y] = at[y], c.ones[y] = parity(up, at[y], down), c.twos[y] = majority(up, at[y], down);
    }
    return c;
  };
  const Column first = sums(0);
  Column left = sums(side - 1), here = first;
  auto advance = [&](int x, const Column& right) {
    for (int y = 0; y < rows; ++y) {
      Vec s0 = parity(left.ones[y], here.ones[y], right.ones[y]),
          c0 = majority(left.ones[y], here.ones[y], right.ones[y]);
      Vec s1 = parity(left.twos[y], here.twos[y], right.twos[y]),
          c1 = majority(left.twos[y], here.twos[y], right.twos[y]);
      grid[size_t(x) * rows + y] = gate<0xa8>(s0, here.cell[y], gate<0x29>(s1, c1, gate<0x16>(s0, c0, c1)));
    }
    left = here, here = right;
  };
#pragma GCC unroll 2
  for (int x = 0; x + 1 < side; ++x) advance(x, sums(x + 1));
  advance(side - 1, first);
}

int main(int, char** argv) {
  int side = atoi(argv[1]), steps = atoi(argv[2]), rows = side / 512;
  auto stepper = rows == 1 ? step<1> : rows == 2 ? step<2> : rows == 4 ? step<4> : nullptr;
  if (!stepper) return std::puts("SIDE must be 512, 1024 or 2048"), 2;
  Random random{1};
  std::vector<Vec> grid(size_t(side) * rows);
  for (Vec& v : grid)
    for (int i = 0; i < 8; ++i) v[i] = random.next();
  double start = now();
  for (int s = 0; s < steps; ++s) stepper(grid, side);
  double seconds = now() - start, alive = 0;
  for (Vec& v : grid)
    for (int i = 0; i < 8; ++i) alive += __builtin_popcountll(v[i]);
  report(double(side) * side * steps, seconds, alive / side / side);
}
