// Finds who is near a point, on a layer with exact positions. What it finds does not depend on how it is laid out.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <vector>

#include "dsl/ir/program.hpp"

namespace gridrule {

class Bins {
 public:
  using Word = ir::Word;
  // An entry with room to spare, its place, and its share of the bins.
  static constexpr std::uint64_t bytes_for_a_slot = 72;

  explicit Bins(const ir::Grid& grid);

  // Whether it is still laid out for so many, and for the radius that was last asked for.
  [[nodiscard]] bool suits(Word count) const;
  // Empties it.
  void lay_out(Word count);
  void add(Word slot, double x, double y);
  void remove(Word slot);
  void move(Word slot, double x, double y);

  // Sets `found` to their slots, ascending. It may hold a few who are just too far. Any thread may call it.
  void find(double x, double y, double radius, std::vector<std::int32_t>& found) const;
  // The first asks for the memory that the second reads, and the second for what `find` will.
  void fetch_bins(double x, double y) const;
  void fetch_entries(double x, double y) const;

 private:
  struct Entry {
    float x = 0;
    float y = 0;
    std::int32_t slot = 0;
  };
  struct Place {
    std::int32_t bin = 0;
    std::int32_t index = 0;
  };
  // The world is cut into `parts`. Where they are many more than the occupants, several share a bin.
  struct Axis {
    double length = 0;
    bool wraps = false;
    Word parts = 1;
    double parts_for_a_cell = 0;
    Word bins = 1;  // A power of two.

    [[nodiscard]] Word bin_at(double position) const {
      return std::min(static_cast<Word>(position * parts_for_a_cell), parts - 1) & (bins - 1);
    }
    template <class Visit>
    void for_each_bin(double position, double radius, const Visit& visit) const;
  };

  [[nodiscard]] Word bin_at(double x, double y) const { return across_.bin_at(x) + down_.bin_at(y) * across_.bins; }
  template <class Visit>
  void for_each_bin(double x, double y, double radius, const Visit& visit) const;

  Axis across_;
  Axis down_;
  Word count_ = 0;
  double radius_ = 2;
  mutable std::atomic<double> radius_asked_ = 2;
  std::vector<std::vector<Entry>> bins_;
  std::vector<Place> places_;  // By slot.
};

}  // namespace gridrule
