// What a world file may hold.
#pragma once

#include <cstdint>

namespace gridrule {

constexpr int max_nesting = 200;               // Readers and the checker recurse.
constexpr std::int64_t max_nodes = 1'000'000;  // Aliases and functions multiply a small file.
constexpr int max_call_depth = 1000;  // Nesting once functions are expanded and each clause of a `cond` is a level.
constexpr std::int64_t max_field_length = 1024;     // Each number of a list field is a column.
constexpr int max_species = 256;                    // On one layer, so that a cell's state fits a byte.
constexpr std::int64_t max_side = 1 << 24;          // Positions plus offsets stay within 32 bits.
constexpr std::int64_t max_position = 1LL << 59;    // Of what is put on an open plane, which leaves room to grow.
constexpr std::int64_t max_seed = (1LL << 53) - 1;  // Seeds survive JSON, whose numbers are doubles.
constexpr std::int64_t max_steps = 1LL << 50;       // So that sums with the step stay exact.
constexpr std::int64_t max_rounds = 1'000'000'000;  // Of loops whose lengths are known.
// Past these, a loop is taken to be endless.
constexpr std::int64_t max_while_rounds = 10'000'000;
constexpr std::int64_t max_until_rounds = 1'000'000;
constexpr std::int64_t max_bins = 1000;  // A chart has no more pixels across.

}  // namespace gridrule
