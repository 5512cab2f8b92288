// Whole numbers drawn from counted bits, with gridrule's own maths, so that every platform gets the same.
#pragma once

#include <cstdint>

namespace gridrule::ir {

// Each gives NaN for arguments that make no sense.
double poisson(std::uint64_t bits, double mean);
double binomial(std::uint64_t bits, double trials, double probability);

}  // namespace gridrule::ir
