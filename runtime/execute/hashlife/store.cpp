// A square's future is made from those of nine overlapping squares half as wide, whose results are joined into four
// more. Each of the two rounds may take up to an eighth of the square's side of steps:
//
//     a b c d
//     e f g h   ->   A B C   ->   W X        A is what becomes of the middle of a, b, e and f,
//     i j k l        D E F        Y Z        and W of the middle of A, B, D and E.
//     m n o p        G H I
#include "runtime/execute/hashlife/store.hpp"

#include <algorithm>
#include <utility>

namespace gridrule::hashlife {
namespace {

constexpr std::uint64_t work_between_clocks = 256;
constexpr std::size_t most_leaf_words = sizeof(Patch) / sizeof(std::uint32_t);

// What lies between the children of a square: north, west, middle, east and south.
std::array<Children, 5> between(const Table<true>& below, const Children& children) {
  const Id* nw = below[children[0]];
  const Id* ne = below[children[1]];
  const Id* sw = below[children[2]];
  const Id* se = below[children[3]];
  return {{{nw[1], ne[0], nw[3], ne[2]},
           {nw[2], nw[3], sw[0], sw[1]},
           {nw[3], ne[2], sw[1], se[0]},
           {ne[2], ne[3], se[0], se[1]},
           {sw[1], se[0], sw[3], se[2]}}};
}

// Nearly all of Hashlife's time is spent waiting for memory, so the searches wait together.
template <std::size_t Size>
[[gnu::always_inline]] inline std::array<Id, Size> find_all(Table<true>& table,
                                                            const std::array<Children, Size>& keys) {
  std::array<std::uint64_t, Size> hashes{};
  std::array<Id, Size> ids{};
#pragma GCC unroll 5
  for (std::size_t i = 0; i < Size; ++i) hashes[i] = table.prepare(keys[i].data());
#pragma GCC unroll 5
  for (std::size_t i = 0; i < Size; ++i) table.look_ahead(hashes[i]);
#pragma GCC unroll 5
  for (std::size_t i = 0; i < Size; ++i) ids[i] = table.find(keys[i].data(), hashes[i]);
  return ids;
}

// Where the children, and what lies between them, stand among the nine.
constexpr std::array<std::size_t, 4> corners{0, 2, 6, 8};
constexpr std::array<std::size_t, 5> sides{1, 3, 4, 5, 7};

}  // namespace

Store::Store(std::unique_ptr<LeafRule> rule)
    : rule_(std::move(rule)), leaf_level_(rule_->level), leaves_(allowance_, rule_->words) {
  levels_.reserve(highest_level + 1);
  while (levels_.size() <= highest_level) levels_.emplace_back(allowance_);
}

Id Store::leaf(const Patch& patch) {
  std::array<std::uint32_t, most_leaf_words> words;
  rule_->pack(patch, words.data());
  return leaves_.find(words.data());
}

Square Store::future(Square square, Word steps, Deadline deadline) {
  deadline_ = deadline;
  return {square.level - 1, after(square.level, square.id, steps)};
}

inline void Store::count_work() {
  if (++work_ % work_between_clocks == 0 && deadline_ != no_deadline && Clock::now() > deadline_) throw Late();
}

inline Id Store::advance_leaves(const Children& children, int steps) {
  alignas(64) std::array<std::uint32_t, most_leaf_words> words;
  rule_->advance({leaves_[children[0]], leaves_[children[1]], leaves_[children[2]], leaves_[children[3]]}, steps,
                 words.data());
  return leaves_.find(words.data());
}

// Of a square at `level` with these children, as it is now.
Id Store::middle(int level, const Children& children) {
  if (children == Children{}) return 0;
  if (level == leaf_level_ + 1) return advance_leaves(children, 0);
  return join(level - 1, between(levels_[level - 1].squares, children)[2]);
}

inline Id Store::furthest(int level, Id id) {
  const Id known = levels_[level].squares.answer(id);
  return known != unknown ? known : work_out_furthest(level, id);
}

[[gnu::always_inline]] inline Store::Nine Store::halfway(int level, Id id) {
  Table<true>& below = levels_[level - 1].squares;
  auto& parts = levels_[level].parts;
  const Children own = children({level, id});
  const std::array<Id, 5> found = find_all(below, between(below, own));
  for (std::size_t i = 0; i < own.size(); ++i) parts[corners[i]] = own[i];
  for (std::size_t i = 0; i < found.size(); ++i) parts[sides[i]] = found[i];
  Nine nine{};
#pragma GCC unroll 9
  for (std::size_t i = 0; i < nine.size(); ++i) nine[i] = furthest(level - 1, parts[i]);
  return nine;
}

Store::Nine Store::middles(int level, Id id) {
  const Children own = children({level, id});
  const std::array<Children, 5> keys = between(levels_[level - 1].squares, own);
  Nine nine{};
  for (std::size_t i = 0; i < own.size(); ++i) nine[corners[i]] = middle(level - 1, children({level - 1, own[i]}));
  for (std::size_t i = 0; i < keys.size(); ++i) nine[sides[i]] = middle(level - 1, keys[i]);
  return nine;
}

[[gnu::always_inline]] inline const Id* Store::find_quarters(int level, const Nine& nine) {
  // A quarter whose future is new will need their children.
  if (level - 2 > leaf_level_) {
    for (const Id id : nine) __builtin_prefetch(levels_[level - 2].squares[id]);
  }
  const auto from = [&](std::size_t i) { return Children{nine[i], nine[i + 1], nine[i + 3], nine[i + 4]}; };
  Id* quarters = levels_[level].parts.data() + nine.size();
  std::ranges::copy(find_all(levels_[level - 1].squares, std::array{from(0), from(1), from(3), from(4)}), quarters);
  return quarters;
}

Id Store::work_out_furthest(int level, Id id) {
  Id result = 0;
  if (level == leaf_level_ + 1) {
    result = advance_leaves(children({level, id}), 1 << (leaf_level_ - 1));
  } else {
    const Id* quarters = find_quarters(level, halfway(level, id));
    const auto last = [&](int which) { return furthest(level - 1, quarters[which]); };
    result = join(level - 1, {last(0), last(1), last(2), last(3)});
  }
  levels_[level].squares.answer(id) = result;
  count_work();
  return result;
}

// The first round takes all its steps or none, so each level meets only one other number of steps.
Id Store::work_out(int level, Id id, Word steps) {
  if (level == leaf_level_ + 1) return advance_leaves(children({level, id}), static_cast<int>(steps));
  const Word half = Word{1} << (level - 3);
  const bool both_rounds = steps > half;
  const Id* quarters = find_quarters(level, both_rounds ? halfway(level, id) : middles(level, id));
  const auto last = [&](int which) { return after(level - 1, quarters[which], both_rounds ? steps - half : steps); };
  return join(level - 1, {last(0), last(1), last(2), last(3)});
}

Id Store::after(int level, Id id, Word steps) {
  if (id == 0) return 0;
  if (static_cast<std::uint64_t>(steps) == std::uint64_t{1} << (level - 2)) return furthest(level, id);
  Table<true>& sooner = levels_[level].sooner;
  const Id entry = sooner.find(Children{id, static_cast<Id>(steps), static_cast<Id>(steps >> 32), 0}.data());
  if (sooner.answer(entry) == unknown) {
    const Id result = work_out(level, id, steps);
    sooner.answer(entry) = result;
    count_work();
  }
  return sooner.answer(entry);
}

}  // namespace gridrule::hashlife
