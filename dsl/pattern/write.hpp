// From a quadtree of states to the text of a pattern file.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "dsl/pattern/quadtree.hpp"

namespace gridrule {

struct PatternHeading {
  std::string name;  // One line, as is the rule. Either may be empty.
  std::string rule;
  Box frame;  // It holds every cell that is not 0.
  bool positioned = false;
  std::int64_t generation = 0;
  // Golly keeps a rule such as B3/S23 in other structures than the rest, and their files differ. One plane only.
  bool life_like = false;
  bool alternates = false;  // The rule differs at odd generations, so even plaintext must give one.
  std::string rule_file;    // Only RLE has a place for it.
};

// Is given the text piece by piece.
using TextSink = std::function<void(std::string_view)>;

// The first two cost what the cells do, and the last what the distinct squares do.
void write_rle(const Quadtree& cells, const PatternHeading& heading, const TextSink& sink);
void write_cells(const Quadtree& cells, const PatternHeading& heading, const TextSink& sink);
void write_macrocell(const Quadtree& cells, const PatternHeading& heading, const TextSink& sink);

}  // namespace gridrule
