#include "dsl/pattern/write.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <unordered_map>
#include <vector>

#include "dsl/pattern/sketch.hpp"

namespace gridrule {
namespace {

using Id = Quadtree::Id;
using Square = Quadtree::Square;
constexpr std::int64_t leaf_side = Quadtree::leaf_side;

class RunWriter {
 public:
  RunWriter(const Quadtree& cells, Cell origin, const TextSink& sink)
      : cells_(cells), left_(origin.x), next_(origin), sink_(sink) {}

  void write() {
    if (cells_.root().id != 0) write_strip({cells_.root()});
    end_run();
    add(1, "!");
    sink_(line_ += '\n');
  }

 private:
  static constexpr std::size_t line_width = 70;

  // Squares of one level that lie side by side, from the left.
  void write_strip(const std::vector<Square>& strip) {
    if (strip.front().level == Quadtree::leaf_level) return write_leaves(strip);
    for (const int first : {0, 2}) {
      std::vector<Square> half;
      for (const Square& square : strip) {
        for (const int which : {first, first + 1}) {
          if (const Square child = cells_.child(square, which); child.id != 0) half.push_back(child);
        }
      }
      if (!half.empty()) write_strip(half);
    }
  }

  void write_leaves(const std::vector<Square>& strip) {
    for (int y = 0; y < leaf_side; ++y) {
      for (const Square& square : strip) {
        const Quadtree::Leaf leaf = cells_.leaf(square.id);
        for (std::uint64_t row = occupied(leaf) >> (leaf_side * y) & 0xff; row != 0; row &= row - 1) {
          const int x = std::countr_zero(row);
          add_cell({square.corner.x + x, square.corner.y + y}, state_in(leaf, x + static_cast<int>(leaf_side) * y));
        }
      }
    }
  }

  void add_cell(Cell cell, std::uint64_t state) {
    if (cell != next_ || state != state_) end_run();
    if (cell.y != next_.y) {
      add(cell.y - next_.y, "$");
      next_.x = left_;
    }
    add(cell.x - next_.x, cells_.planes() == 1 ? "b" : ".");
    next_ = {cell.x + 1, cell.y};
    state_ = state;
    ++length_;
  }

  void end_run() {
    constexpr std::uint64_t letter_count = 24;
    const std::array letters{static_cast<char>('o' + (state_ - 1) / letter_count),
                             static_cast<char>('A' + (state_ - 1) % letter_count)};
    const std::string_view both(letters.data(), letters.size());
    add(length_, cells_.planes() == 1 ? "o" : both.substr(state_ > letter_count ? 0 : 1));
    length_ = 0;
  }

  void add(std::int64_t count, std::string_view letters) {
    if (count == 0) return;
    const fmt::format_int digits(count);
    const std::size_t shown = count == 1 ? 0 : digits.size();
    if (line_.size() + shown + letters.size() > line_width) {
      sink_(line_ += '\n');
      line_.clear();
    }
    line_.append(digits.data(), shown).append(letters);
  }

  const Quadtree& cells_;
  std::int64_t left_;
  Cell next_;
  std::uint64_t state_ = 1;  // Of the run that ends at `next_`, and is still to be written.
  std::int64_t length_ = 0;
  const TextSink& sink_;
  std::string line_;
};

// A level and four children, or the two halves of a drawn leaf's word.
using Key = std::array<std::uint32_t, 5>;

struct KeyHash {
  std::size_t operator()(const Key& key) const {
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(key.data()), sizeof(Key)});
  }
};
using Numbers = std::unordered_map<Key, Id, KeyHash>;

// The format's squares are centred on (0, 1), and the tree's lie anywhere. So each square that is written is a
// window on a block of 2x2 of the tree's, and at the same offset in every block of its level.
class MacrocellWriter {
 public:
  MacrocellWriter(const Quadtree& cells, bool draws_leaves, const TextSink& sink)
      : cells_(cells), root_(cells.root()), draws_leaves_(draws_leaves), sink_(sink) {}

  void write(const Box& frame) {
    Square all{.level = std::max(root_.level, Quadtree::leaf_level + 1)};
    for (;; ++all.level) {
      all.corner = {-all.side() / 2, 1 - all.side() / 2};
      if (around_both(all.box(), frame) == all.box()) break;
    }
    offset_ = {all.corner.x - root_.corner.x, all.corner.y - root_.corner.y};
    write_square(all);
  }

 private:
  // Each gives the number of the square's line.
  Id write_square(const Square& square) {
    if (overlap(square.box(), root_.box()).empty()) return 0;
    Quadtree::Children parts{};
    if (square.level == root_.level) {
      parts[(square.corner.x < root_.corner.x ? 1 : 0) + (square.corner.y < root_.corner.y ? 2 : 0)] = root_.id;
      return write_window(square.level, parts);
    }
    const std::int64_t half = square.side() / 2;
    for (int which = 0; which < 4; ++which) {
      const Cell corner{square.corner.x + (which & 1) * half, square.corner.y + (which >> 1) * half};
      parts[which] = write_square({.level = square.level - 1, .corner = corner});
    }
    return write_node(square.level, parts);
  }

  Id write_window(int level, const Quadtree::Children& block) {
    if (block == Quadtree::Children{}) return 0;
    if (level == Quadtree::leaf_level) return write_leaf(block);
    const Key key = key_of(level, block);
    if (const auto known = windows_.find(key); known != windows_.end()) return known->second;
    Quadtree::Children parts{};
    for (int which = 0; which < 4; ++which) {
      Quadtree::Children below{};
      for (int member = 0; member < 4; ++member) {
        const std::int64_t x = (offset_.x >> (level - 1) & 1) + (which & 1) + (member & 1);
        const std::int64_t y = (offset_.y >> (level - 1) & 1) + (which >> 1) + (member >> 1);
        below[member] = cells_.children(block[x / 2 + y / 2 * 2])[x % 2 + y % 2 * 2];
      }
      parts[which] = write_window(level - 1, below);
    }
    return windows_[key] = write_node(level, parts);
  }

  Id write_leaf(const Quadtree::Children& block) {
    std::array<std::uint64_t, 8> words{};
    for (int plane = 0; plane < cells_.planes(); ++plane) {
      for (std::int64_t y = 0; y < leaf_side; ++y) {
        const std::int64_t from = y + (offset_.y & 7);
        const auto row = [&](int x) {
          return cells_.leaf(block[x + from / leaf_side * 2])[plane] >> (from % leaf_side * leaf_side) & 0xff;
        };
        words[plane] |= ((row(0) | row(1) << leaf_side) >> (offset_.x & 7) & 0xff) << (leaf_side * y);
      }
    }
    if (draws_leaves_) return draw_leaf(words[0]);
    return write_states(Quadtree::Leaf(words).first(cells_.planes()), Quadtree::leaf_level, 0);
  }

  // At level 0 it gives the cell's state.
  Id write_states(Quadtree::Leaf leaf, int level, int bit) {
    if (level == 0) return static_cast<Id>(state_in(leaf, bit));
    Quadtree::Children parts{};
    for (int which = 0; which < 4; ++which)
      parts[which] = write_states(leaf, level - 1, bit + (((which & 1) + 8 * (which >> 1)) << (level - 1)));
    return write_node(level, parts);
  }

  Id draw_leaf(std::uint64_t cells) {
    return number_of(key_of(0, {static_cast<Id>(cells), static_cast<Id>(cells >> 32)}), [&] {
      std::string line;
      for (; cells != 0; cells >>= leaf_side) {
        for (std::uint64_t row = cells & 0xff; row != 0; row >>= 1) line += (row & 1) != 0 ? '*' : '.';
        line += '$';
      }
      return line;
    });
  }

  Id write_node(int level, const Quadtree::Children& parts) {
    const Key key = key_of(level, parts);
    return number_of(key, [&] { return fmt::format("{}", fmt::join(key, " ")); });
  }

  template <class Spell>
  Id number_of(const Key& key, const Spell& spell) {
    if ((key[1] | key[2] | key[3] | key[4]) == 0) return 0;
    const auto [line, fresh] = lines_.try_emplace(key, static_cast<Id>(lines_.size() + 1));
    if (fresh) sink_(spell() + "\n");
    return line->second;
  }

  static Key key_of(int level, const Quadtree::Children& parts) {
    return {static_cast<Id>(level), parts[0], parts[1], parts[2], parts[3]};
  }

  const Quadtree& cells_;
  Square root_;
  bool draws_leaves_;
  const TextSink& sink_;
  Cell offset_;
  Numbers windows_;
  Numbers lines_;
};

}  // namespace

void write_rle(const Quadtree& cells, const PatternHeading& heading, const TextSink& sink) {
  const Box& frame = heading.frame;
  const std::string generation = heading.generation == 0 ? "" : fmt::format(" Gen={}", heading.generation);
  if (heading.positioned) sink(fmt::format("#CXRLE Pos={},{}{}\n", frame.left, frame.top, generation));
  if (!heading.name.empty()) sink(fmt::format("#N {}\n", heading.name));
  sink(fmt::format("x = {}, y = {}{}{}\n", frame.width, frame.height,
                   heading.rule.empty() ? "" : ", rule = ", heading.rule));
  RunWriter(cells, {frame.left, frame.top}, sink).write();
  if (!heading.rule_file.empty()) sink(fmt::format("\n{}\n", heading.rule_file));
}

void write_cells(const Quadtree& cells, const PatternHeading& heading, const TextSink& sink) {
  sink(fmt::format("!Name: {}\n", heading.name));
  if (!heading.rule.empty()) sink(fmt::format("!Rule: {}\n", heading.rule));
  if (heading.alternates && heading.generation != 0) sink(fmt::format("!Gen={}\n", heading.generation));
  std::string line;
  for_each_row(cells, heading.frame, [&](std::int64_t, States states) {
    line.clear();
    for (const std::uint8_t state : states) line += state == 0 ? '.' : 'O';
    sink(line += '\n');
  });
}

void write_macrocell(const Quadtree& cells, const PatternHeading& heading, const TextSink& sink) {
  sink("[M2] (gridrule)\n");
  if (!heading.rule.empty()) sink(fmt::format("#R {}\n", heading.rule));
  if (heading.generation != 0) sink(fmt::format("#G {}\n", heading.generation));
  if (!heading.name.empty()) sink(fmt::format("#N {}\n", heading.name));
  MacrocellWriter(cells, heading.life_like, sink).write(heading.frame);
}

}  // namespace gridrule
