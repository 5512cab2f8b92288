// The bars of a declared histogram.
#pragma once

#include <vector>

#include "dsl/ir/datum.hpp"

namespace gridrule::picture {

// Bars of equal width from `low` to `high`. It has none if there is no number to count.
struct Histogram {
  double low = 0;
  double high = 1;
  std::vector<ir::Word> counts;
  bool of_whole_numbers = false;  // Its edges then lie halfway between two.
};

// Of the list's finite numbers. Whole numbers get bars of a whole width, and so perhaps fewer than `bins`, as
// otherwise some bars would span more values than others.
Histogram histogram_of(const ir::Datum& list, ir::Word bins);

}  // namespace gridrule::picture
