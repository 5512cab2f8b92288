// What every yardstick shares: a clock, a cheap generator and the result line.
#pragma once
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <utility>
#include <vector>

struct Random {
  uint64_t state;
  uint64_t next() {
    uint64_t z = state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
  }
  uint32_t below(uint32_t n) { return (next() >> 32) * n >> 32; }
  double unit() { return (next() >> 11) * 0x1p-53; }
  // The index of a random set bit; mask must not be 0.
  int pick(unsigned mask) {
    for (uint32_t skip = below(__builtin_popcount(mask)); skip; --skip) mask &= mask - 1;
    return __builtin_ctz(mask);
  }
  template <class T>
  void shuffle(std::vector<T>& v) {
    for (size_t i = v.size(); i > 1; --i) std::swap(v[i - 1], v[below(i)]);
  }
};

inline double now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

inline void report(double updates, double seconds, double check) {
  std::printf("{\"updates\": %.0f, \"seconds\": %.6f, \"rate\": %.4g, \"check\": %.6g}\n", updates, seconds,
              updates / seconds, check);
}
