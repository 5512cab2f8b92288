// The functions of math.hpp for many numbers at once: the same bits, a vector at a time.
#pragma once

#include <cmath>
#include <cstddef>

#include "dsl/ir/simd_dispatch.hpp"

namespace gridrule::ir::math {

// A function of one argument ignores `b`. The results overlap neither.
struct Many {
  double* results;
  const double* a;
  const double* b;
  std::size_t count;
};

void pow_many(const Many& many);
void exp_many(const Many& many);
void log_many(const Many& many);
void sin_many(const Many& many);
void cos_many(const Many& many);
void atan2_many(const Many& many);
void floored_mod_many(const Many& many);

// `usual` has no jumps, and gives NaN for the arguments that it leaves to `any`.
template <class Usual, class Any>
void for_many(const Many& many, Usual usual, Any any) {
  const bool all_usual = with_widest_simd([many, usual] {
    double* __restrict results = many.results;
    std::size_t unusual = 0;
#ifndef __clang__
#pragma GCC ivdep
#endif
    for (std::size_t i = 0; i < many.count; ++i) results[i] = usual(many.a[i], many.b[i]);
    for (std::size_t i = 0; i < many.count; ++i) unusual += std::isnan(results[i]) ? 1 : 0;
    return unusual == 0;
  });
  for (std::size_t i = 0; !all_usual && i < many.count; ++i) {
    if (std::isnan(many.results[i])) many.results[i] = any(many.a[i], many.b[i]);
  }
}

}  // namespace gridrule::ir::math
