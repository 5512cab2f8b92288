// The colours of a world's cells. Every picture and every viewer gets them here.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/render/image.hpp"
#include "runtime/simulation/observer.hpp"

namespace gridrule::picture {

using Region = Box;

inline Region whole_grid(const ir::Program& program) { return {0, 0, program.grid.width, program.grid.height}; }

// All that there is to see: the grid, or an open plane's bounds, which are at least one cell.
inline Region whole_picture(const Observer& observer) {
  return observer.bounds().empty() ? Region{0, 0, 1, 1} : observer.bounds();
}
// For following an open plane: `view` while it has room for the bounds, else a larger one around them.
Region view_around(const Region& view, const Region& bounds);

// `quick` bounds the time for a live view, by looking at only some of a large block's cells.
enum class Effort : std::uint8_t { exact, quick };

// A `colour` expression that fails throws RunError.
class Painter {
 public:
  // For any simulation of this program.
  explicit Painter(const ir::Program& program);

  // Who gives a cell its colour: as in a printed grid, but where all layers are empty, the ground.
  [[nodiscard]] Observer::Shown shown_at(Observer& observer, Cell cell) const;
  // The lowest background that has a look of its own, else the first layer's.
  [[nodiscard]] ir::SpeciesId ground() const { return ground_; }
  [[nodiscard]] Colour ground_colour(Observer& observer, Cell cell) const;
  // For a legend: its fixed colour, else its default.
  [[nodiscard]] Colour colour_of(ir::SpeciesId species) const { return looks_[species].colour; }
  [[nodiscard]] Colour colour_of(Observer& observer, const Observer::Shown& shown) const;
  // One pixel for each square of `block` cells a side, which is their average. The region lies on the grid, if that has
  // edges.
  [[nodiscard]] Image paint(Observer& observer, const Region& region, Word block = 1,
                            Effort effort = Effort::exact) const;

 private:
  struct Look {
    Colour colour = dark;
    bool varies = false;
    // Where one ranged field decides the colour, each of its values is worked out once, when first met.
    std::optional<ir::ColumnId> field;
    Word lowest = 0;
    mutable std::vector<Colour> by_value;
  };

  static Look look_of(const ir::Program& program, ir::SpeciesId id, std::size_t& defaults_used);
  [[nodiscard]] Image paint_open(Observer& observer, const Region& region, Word block) const;
  // For a packed world of two species, in small blocks. Nothing for any other.
  [[nodiscard]] std::optional<Image> paint_two_colours(const Observer& observer, const Region& region,
                                                       Word block) const;
  // The cells of row `y` from `left` on, `stride` apart.
  void paint_row(Observer& observer, Word left, Word y, Word stride, std::vector<Colour>& row) const;
  void add_cells(Observer& observer, const Region& rows, Word block, Word stride, Averages& averages) const;
  [[nodiscard]] bool counts_bits(const Observer& observer) const;
  void add_bits(const Observer& observer, const Region& rows, Word block, Averages& averages) const;

  std::vector<Look> looks_;  // By species.
  ir::SpeciesId ground_;
  bool any_varies_ = false;
};

}  // namespace gridrule::picture
