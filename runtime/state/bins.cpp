#include "runtime/state/bins.hpp"

#include <bit>
#include <cmath>
#include <limits>

namespace gridrule {

Bins::Bins(const ir::Grid& grid)
    : across_{.length = static_cast<double>(grid.width), .wraps = grid.wrap_x},
      down_{.length = static_cast<double>(grid.height), .wraps = grid.wrap_y} {}

bool Bins::suits(Word count) const { return count <= 2 * count_ + 16 && radius_asked_ == radius_; }

void Bins::lay_out(Word count) {
  constexpr double most_parts = 1 << 30;
  count_ = count;
  radius_ = radius_asked_;
  // A circle then meets two bins along each axis.
  for (Axis* axis : {&across_, &down_}) {
    axis->parts = static_cast<Word>(std::clamp(axis->length / (2 * radius_), 1.0, most_parts));
    axis->parts_for_a_cell = static_cast<double>(axis->parts) / axis->length;
    axis->bins = static_cast<Word>(std::bit_ceil(static_cast<std::uint64_t>(axis->parts)));
  }
  while (across_.bins * down_.bins > std::max<Word>(3 * count / 2, 1024))
    (across_.bins > down_.bins ? across_ : down_).bins /= 2;
  bins_.resize(across_.bins * down_.bins);
  for (std::vector<Entry>& bin : bins_) bin.clear();
}

void Bins::add(Word slot, double x, double y) {
  if (slot >= std::ssize(places_)) places_.resize(std::max(slot, count_) + 1);
  const Word index = bin_at(x, y);
  std::vector<Entry>& bin = bins_[index];
  places_[slot] = {static_cast<std::int32_t>(index), static_cast<std::int32_t>(bin.size())};
  bin.push_back({static_cast<float>(x), static_cast<float>(y), static_cast<std::int32_t>(slot)});
}

void Bins::remove(Word slot) {
  const Place place = places_[slot];
  std::vector<Entry>& bin = bins_[place.bin];
  bin[place.index] = bin.back();
  places_[bin.back().slot].index = place.index;
  bin.pop_back();
  // Or a flock would leave every bin that it passed as large as itself.
  if (bin.capacity() > 8 * bin.size() + 32) bin.shrink_to_fit();
}

void Bins::move(Word slot, double x, double y) {
  const Place place = places_[slot];
  if (bin_at(x, y) != place.bin) {
    remove(slot);
    return add(slot, x, y);
  }
  Entry& entry = bins_[place.bin][place.index];
  entry.x = static_cast<float>(x);
  entry.y = static_cast<float>(y);
}

template <class Visit>
void Bins::Axis::for_each_bin(double position, double radius, const Visit& visit) const {
  const auto all = static_cast<double>(parts);
  // Counted from one lap before the world, so that none is negative.
  const auto part_at = [&](double at) {
    return static_cast<Word>(
        std::clamp(at * parts_for_a_cell + all, wraps ? 0 : all, wraps ? 3 * all - 1 : 2 * all - 1));
  };
  const Word first = part_at(position - radius);
  const Word last = part_at(position + radius);
  if (last - first + 1 >= std::min(parts, bins)) {
    for (Word bin = 0; bin < std::min(parts, bins); ++bin) visit(bin);
    return;
  }
  for (Word part = first; part <= last; ++part)
    visit((part - (part >= parts ? parts : 0) - (part >= 2 * parts ? parts : 0)) & (bins - 1));
}

template <class Visit>
void Bins::for_each_bin(double x, double y, double radius, const Visit& visit) const {
  down_.for_each_bin(y, radius, [&](Word row) {
    across_.for_each_bin(x, radius, [&](Word column) { visit(bins_[column + row * across_.bins]); });
  });
}

void Bins::find(double x, double y, double radius, std::vector<std::int32_t>& found) const {
  found.clear();
  if (std::isnan(radius) || radius < 0) return;
  if (radius > 2 * radius_ || 2 * radius < radius_)
    radius_asked_.store(std::clamp(radius, 1e-6, 1e9), std::memory_order_relaxed);
  // Entries have fewer digits than positions.
  const double reach = std::min(radius * (1 + 0x1p-20) + std::max(across_.length, down_.length) * 0x1p-21, 1e15);
  const auto squared_reach = static_cast<float>(reach * reach);
  const auto lap = [](const Axis& axis) {
    return axis.wraps ? static_cast<float>(axis.length) : std::numeric_limits<float>::max();
  };
  const float lap_x = lap(across_);
  const float lap_y = lap(down_);
  std::size_t count = 0;
  for_each_bin(x, y, reach, [&](const std::vector<Entry>& bin) {
    if (found.size() < count + bin.size()) found.resize(count + bin.size() + 32);
    for (const Entry& entry : bin) {
      const float across = std::abs(entry.x - static_cast<float>(x));
      const float down = std::abs(entry.y - static_cast<float>(y));
      const float dx = std::min(across, lap_x - across);
      const float dy = std::min(down, lap_y - down);
      found[count] = entry.slot;
      count += dx * dx + dy * dy <= squared_reach ? 1 : 0;
    }
  });
  found.resize(count);
  std::sort(found.begin(), found.end());
  // Across the seam, two parts may share a bin.
  found.erase(std::unique(found.begin(), found.end()), found.end());
}

void Bins::fetch_bins(double x, double y) const {
  for_each_bin(x, y, radius_, [](const std::vector<Entry>& bin) { __builtin_prefetch(&bin); });
}

void Bins::fetch_entries(double x, double y) const {
  for_each_bin(x, y, radius_, [](const std::vector<Entry>& bin) { __builtin_prefetch(bin.data()); });
}

}  // namespace gridrule
