// Runs a plain loop in the widest vectors that the processor has, although the program is built for the narrowest.
#pragma once

namespace gridrule::ir {

#ifdef __x86_64__

template <class Loop>
[[gnu::target("avx512f,avx512dq,avx512bw,avx512vl,bmi2,popcnt"), gnu::flatten]] auto with_avx512(Loop loop) {
  return loop();
}

template <class Loop>
[[gnu::target("avx2,bmi2,popcnt"), gnu::flatten]] auto with_avx2(Loop loop) {
  return loop();
}

#endif

// The loop is compiled once for each width, with all that it calls. It should capture by value, so that its own
// stores cannot change what it has captured.
template <class Loop>
auto with_widest_simd(Loop loop) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512bw")) return with_avx512(loop);
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) return with_avx2(loop);
#endif
  return loop();
}

}  // namespace gridrule::ir
