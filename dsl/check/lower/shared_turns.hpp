// Species that follow one table take their turn in the same code, so that the table is compiled and read only once.
#pragma once

#include <vector>

#include "dsl/check/names/model.hpp"

namespace gridrule::check {

// The actors in order, as runs that can share their code. Most runs are of one species.
std::vector<Range> sharing_turns(const Model& model, const std::vector<ir::SpeciesId>& actors, bool is_sync_step);

}  // namespace gridrule::check
