// Randomness is counted, not streamed: a draw is a function of seed, step, phase, actor and the place in the rule
// that asks. So threads, vectors, snapshots and measures cannot disturb a history.
#pragma once

#include <cstdint>

namespace gridrule::ir {

// 2^64 over the golden ratio: consecutive multiples differ in about half their bits.
constexpr std::uint64_t key_stride = 0x9e3779b97f4a7c15;
constexpr std::uint64_t scramble_first_factor = 0xbf58476d1ce4e5b9;
constexpr std::uint64_t scramble_second_factor = 0x94d049bb133111eb;

// Stafford's thirteenth mixing function, as in SplitMix64.
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ bits >> 30) * scramble_first_factor;
  bits = (bits ^ bits >> 27) * scramble_second_factor;
  return bits ^ bits >> 31;
}

// The key of the nth actor in a phase. In a sync or scan layer n is y * width + x.
constexpr std::uint64_t actor_key(std::uint64_t phase_key, std::uint64_t n) { return phase_key + n * key_stride; }

// A key unrelated to its parent and to the parent's other children.
constexpr std::uint64_t child_key(std::uint64_t key, std::uint64_t n) { return scramble(actor_key(key, n + 1)); }

// Uniform in [0, n), given uniform bits.
constexpr std::uint64_t below(std::uint64_t bits, std::uint64_t n) {
  return static_cast<std::uint64_t>(static_cast<__uint128_t>(bits) * n >> 64);
}

}  // namespace gridrule::ir
