// The ways in which a pattern of neighbours may be turned and mirrored.
#pragma once

#include <cstddef>
#include <vector>

#include "dsl/check/operators/operators.hpp"
#include "dsl/ir/compass.hpp"

namespace gridrule::check {

struct Symmetry {
  bool any_order = false;
  // Otherwise each image, the pattern itself first: for each neighbour, whose place it takes.
  std::vector<std::vector<std::size_t>> images;
};

// `ring` is the neighbours, in order round the cell.
Symmetry read_symmetry(const Call& call, std::size_t argument, const std::vector<ir::Offset>& ring);

// Throws unless it is a list of at most `most` directions, all known before the run.
std::vector<ir::Offset> known_directions(Lowering& low, const Value& list, Word most, const Expr& written);

// The place of a direction in a list, or the list's size.
std::size_t place_of(ir::Offset wanted, const std::vector<ir::Offset>& directions);

}  // namespace gridrule::check
