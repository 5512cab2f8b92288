// Sets of cells whose upkeep costs what their members cost, not what the grid does.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace gridrule {

constexpr std::uint64_t bit_of(std::size_t index) { return std::uint64_t{1} << index % 64; }

// Finds its next member quickly: each bit of a level says whether a word of the level below has any.
class BitTree {
 public:
  explicit BitTree(std::size_t words = 0) {
    for (; depth_ < 2 || levels_.at(depth_ - 1).size() > 2; words = (words + 63) / 64) {
      levels_.at(depth_++).resize(words + 1);
    }
  }

  [[nodiscard]] std::uint64_t word(std::size_t index) const { return levels_[0][index]; }
  [[nodiscard]] bool has(std::size_t index) const { return (word(index / 64) & bit_of(index)) != 0; }

  void assign(std::size_t index, bool member) {
    if (member) earliest_ = std::min(earliest_, index / 64);
    for (std::size_t level = 0; level < depth_; ++level, index /= 64) {
      std::uint64_t& bits = levels_[level][index / 64];
      const bool had_any = bits != 0;
      bits = (bits & ~bit_of(index)) | std::uint64_t{member} << index % 64;
      if (had_any == (bits != 0)) return;
    }
  }

  // Calls `visit` with each word that has a member when its turn comes, for as long as it gives true.
  template <class Visit>
  void for_each_word(const Visit& visit) {
    std::size_t index = std::exchange(earliest_, none);
    if (index != none && word(index) == 0) index = next_word(index);
    for (; index != none; index = next_word(index + 1)) {
      const bool goes_on = visit(index);
      if (!goes_on || word(index) != 0) earliest_ = std::min(earliest_, index);
      if (!goes_on) return;
    }
  }

 private:
  static constexpr std::size_t none = SIZE_MAX;

  // The first word from `index` on that has a member, or `none`.
  [[nodiscard]] std::size_t next_word(std::size_t index) const {
    std::size_t level = 1;
    std::uint64_t ahead = 0;
    while ((ahead = levels_[level][index / 64] >> index % 64) == 0) {
      if (++level == depth_) return none;
      index = index / 64 + 1;
    }
    index += static_cast<std::size_t>(std::countr_zero(ahead));
    while (--level > 0) index = index * 64 + static_cast<std::size_t>(std::countr_zero(levels_[level][index]));
    return index;
  }

  std::array<std::vector<std::uint64_t>, 9> levels_;  // Each has a spare word, so a search may step past its end.
  std::size_t depth_ = 0;
  std::size_t earliest_ = none;  // No word before it has a member, so a walk need not search for its start.
};

// Empties quickly: it notes which words it has used.
class Marks {
 public:
  explicit Marks(std::size_t words = 0) : words_(words) {}

  [[nodiscard]] std::uint64_t word(std::size_t index) const { return words_[index]; }
  [[nodiscard]] bool has(std::size_t index) const { return (words_[index / 64] & bit_of(index)) != 0; }

  void add_bits(std::size_t word, std::uint64_t bits) {
    if (words_[word] == 0) used_.push_back(word);
    words_[word] |= bits;
  }
  void add(std::size_t index) { add_bits(index / 64, bit_of(index)); }
  void remove(std::size_t index) { words_[index / 64] &= ~bit_of(index); }
  void exchange(std::size_t a, std::size_t b) {
    if (has(a) == has(b)) return;
    if (has(b)) std::swap(a, b);
    add(b);
    remove(a);
  }
  void clear() {
    for (const std::size_t word : used_) words_[word] = 0;
    used_.clear();
  }

 private:
  std::vector<std::uint64_t> words_;
  std::vector<std::size_t> used_;
};

// Finds its nth member quickly, with a Fenwick tree over the counts of its words.
class RankedSet {
 public:
  explicit RankedSet(std::vector<std::uint64_t> words);

  void flip(std::size_t index);
  [[nodiscard]] std::size_t nth(std::int64_t n) const;

 private:
  std::vector<std::uint64_t> words_;
  std::vector<std::int64_t> sums_;  // From 1.
};

}  // namespace gridrule
