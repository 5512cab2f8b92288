#include "runtime/render/histogram.hpp"

#include <algorithm>
#include <cmath>

namespace gridrule::picture {

Histogram histogram_of(const ir::Datum& list, ir::Word bins) {
  std::vector<double> numbers;
  for (const ir::Datum& item : list.items) {
    if (item.kind == ir::Datum::Kind::number && std::isfinite(item.number)) numbers.push_back(item.number);
  }
  if (numbers.empty()) return {};
  const auto [least, greatest] = std::ranges::minmax(numbers);
  Histogram histogram{.low = least, .high = greatest};
  const auto is_whole = [](double number) { return std::floor(number) == number && std::abs(number) < 1e15; };
  histogram.of_whole_numbers = std::ranges::all_of(numbers, is_whole);
  if (least == greatest || histogram.of_whole_numbers) {
    const double values = greatest - least + 1;
    const double width = std::ceil(values / static_cast<double>(bins));
    bins = static_cast<ir::Word>(std::ceil(values / width));
    histogram.low = least - 0.5;
    histogram.high = histogram.low + width * static_cast<double>(bins);
  }
  histogram.counts.resize(bins);
  // Halves, as the whole span may be too large for a number.
  const double half_span = histogram.high / 2 - histogram.low / 2;
  for (const double number : numbers) {
    const double share = half_span > 0 ? (number / 2 - histogram.low / 2) / half_span : 0;
    ++histogram.counts[std::min(static_cast<ir::Word>(share * static_cast<double>(bins)), bins - 1)];
  }
  return histogram;
}

}  // namespace gridrule::picture
