// Golly's macrocell format: a quadtree, with a line for each distinct square.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <new>
#include <vector>

#include "dsl/pattern/reading.hpp"
#include "dsl/pattern/survey.hpp"
#include "dsl/source/limits.hpp"

namespace gridrule::pattern {
namespace {

constexpr int most_planes = 8;
using Planes = std::array<std::uint64_t, most_planes>;

class MacrocellReader {
 public:
  explicit MacrocellReader(Reading& reading) : reading_(reading), tree_(reading.pattern.cells) {}

  void read() {
    std::string_view rest = reading_.input.text;
    std::string_view line;
    while (line.empty() && !rest.empty()) line = trimmed(take_line(rest));
    if (!line.starts_with("[M2]")) reading_.refuse(line, "a macrocell file begins with [M2]", "get a whole copy");
    if (line.find('$') != std::string_view::npos)
      reading_.refuse(line, "this macrocell file's lines have been joined into one", "give each square its own line");
    while (!rest.empty()) {
      line = trimmed(take_line(rest));
      if (!line.empty()) line.starts_with('#') ? read_remark(line) : read_square(line);
    }
    if (squares_.size() > 1) set_root();
    reading_.pattern.positioned = true;
  }

 private:
  // Below the leaves' level, the id is an index into `small_`, whose squares lie in the top left of a leaf.
  struct Square {
    int level = 0;
    Quadtree::Id id = 0;
  };

  void read_remark(std::string_view line) {
    if (line.starts_with("#R")) {
      reading_.set_rule(line.substr(2));
    } else if (line.starts_with("#FRAME")) {
      has_timeline_ = true;
    } else if (line.starts_with("#G")) {
      line.remove_prefix(2);
      reading_.pattern.generation = reading_.take_number(line, "the generation", 0, max_steps);
      reading_.expect_end(line);
    } else {
      reading_.add_hash_comment(line);
    }
  }

  void read_square(std::string_view line) {
    const bool is_drawn = line.find_first_of(".*$") == 0;
    if (squares_.size() == 1 && !is_drawn) tree_ = Quadtree(most_planes);
    last_line_ = line;
    squares_.push_back(is_drawn ? read_leaf(line) : read_node(line));

    if (tree_.bytes() + small_.capacity() * sizeof(Planes) > reading_.max_memory / 2) throw std::bad_alloc();
  }

  Square read_leaf(std::string_view line) {
    Planes planes{};
    for (Cell cell; !line.empty(); line.remove_prefix(1)) {
      if (line.find_first_of(".*$") != 0)
        reading_.refuse_character(line, "a leaf", "a dead cell is '.', a live one '*', and '$' ends a row");
      if (line.front() == '$') {
        cell = {0, cell.y + 1};
        continue;
      }
      if (std::max(cell.x, cell.y) >= Quadtree::leaf_side)
        reading_.refuse(line.substr(0, 1), "a leaf is 8x8, and this cell lies outside it");
      if (line.front() == '*') {
        reading_.note_state(1, line.substr(0, 1));
        planes[0] |= std::uint64_t{1} << (cell.x + Quadtree::leaf_side * cell.y);
      }
      ++cell.x;
    }
    return store(Quadtree::leaf_level, planes);
  }

  Square read_node(std::string_view line) {
    const int lowest = tree_.planes() == 1 ? Quadtree::leaf_level + 1 : 1;
    const auto level = static_cast<int>(reading_.take_number(line, "a node's level", lowest, Quadtree::highest_level));
    Quadtree::Children children{};
    for (Quadtree::Id& child : children) child = level == 1 ? take_state(line) : take_child(line, level - 1);
    reading_.expect_end(line);
    if (level > Quadtree::leaf_level) return {level, tree_.add_node(children)};
    Planes planes{};
    for (int which = 0; which < 4; ++which) {
      const int corner = ((which & 1) + static_cast<int>(Quadtree::leaf_side) * (which >> 1)) << (level - 1);
      for (int plane = 0; plane < most_planes; ++plane)
        planes[plane] |= (level == 1 ? children[which] >> plane & 1 : small_[children[which]][plane]) << corner;
    }
    return store(level, planes);
  }

  Quadtree::Id take_state(std::string_view& line) {
    const std::string_view written = line.substr(0, line.find_first_of(spaces, 1));
    const auto state = static_cast<int>(reading_.take_number(line, "a state", 0, max_species - 1));
    reading_.note_state(state, trimmed(written));
    return state;
  }

  Quadtree::Id take_child(std::string_view& line, int level) {
    const std::string_view written = line.substr(0, line.find_first_of(spaces, 1));
    const std::int64_t number =
        reading_.take_number(line, "the number of an earlier node", 0, std::ssize(squares_) - 1);
    const Square& child = squares_[number];
    if (number != 0 && child.level != level) {
      reading_.refuse(
          trimmed(written),
          fmt::format("node {} is of level {}, and a child here must be of level {}", number, child.level, level),
          "a line may have been lost; get a whole copy");
    }
    return child.id;
  }

  Square store(int level, const Planes& planes) {
    if (level == Quadtree::leaf_level) return {level, tree_.add_leaf(Quadtree::Leaf(planes).first(tree_.planes()))};
    small_.push_back(planes);
    return {level, static_cast<Quadtree::Id>(small_.size() - 1)};
  }

  // A timeline has a root for each frame.
  void check_whole() const {
    const auto is_as_large = [&](const Square& square) { return square.level >= squares_.back().level; };
    if (!has_timeline_ && std::any_of(squares_.begin(), squares_.end() - 1, is_as_large))
      reading_.refuse(last_line_, "the last node must be larger than all the others, so this file is cut short",
                      "get a whole copy");
  }

  void set_root() {
    check_whole();
    Square root = squares_.back();
    const std::int64_t half = std::int64_t{1} << (root.level - 1);
    if (root.level < Quadtree::leaf_level) root = store(Quadtree::leaf_level, small_[root.id]);
    tree_.set_root({root.id, root.level, Cell{-half, 1 - half}});
    if (tree_.planes() == 1) return;
    const auto& used = reading_.pattern.first_uses;
    const auto planes = std::bit_width(used.empty() ? 1U : static_cast<unsigned>(used.rbegin()->first));
    tree_ = recoded(tree_, static_cast<int>(planes), [](Quadtree::Leaf leaf, std::span<std::uint64_t> narrower) {
      std::copy_n(leaf.begin(), narrower.size(), narrower.begin());
    });
  }

  Reading& reading_;
  Quadtree& tree_;
  std::vector<Square> squares_ = {Square{}};
  std::vector<Planes> small_ = {Planes{}};
  bool has_timeline_ = false;
  std::string_view last_line_;
};

}  // namespace

void read_macrocell(Reading& reading) { MacrocellReader(reading).read(); }

}  // namespace gridrule::pattern
