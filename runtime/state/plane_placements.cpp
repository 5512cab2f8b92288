#include "runtime/state/plane_placements.hpp"

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

#include "dsl/ir/random.hpp"
#include "dsl/pattern/survey.hpp"

namespace gridrule {
namespace {

Box start_area(const World& world) { return {0, 0, world.program().grid.width, world.program().grid.height}; }

// Visits the cells within a box that have a bit in `chosen` of their leaf.
void for_each_cell(const Quadtree& cells, const Box& within, const std::function<std::uint64_t(Quadtree::Leaf)>& chosen,
                   const std::function<void(Cell)>& visit) {
  cells.for_each_square(within, Quadtree::leaf_level, [&](const Quadtree::Square& square) {
    for (std::uint64_t left = chosen(cells.leaf(square.id)); left != 0; left &= left - 1) {
      const int bit = std::countr_zero(left);
      const Cell cell{square.corner.x + bit % 8, square.corner.y + bit / 8};
      if (within.holds(cell)) visit(cell);
    }
  });
}

// From a byte for each of 8x8 cells, `stride` from row to row.
std::uint64_t plane_of_bytes(const std::uint8_t* bytes, Word stride, int plane) {
  std::uint64_t bits = 0;
  for (int row = 7; row >= 0; --row) {
    std::uint64_t eight = 0;
    std::copy_n(bytes + row * stride, 8, reinterpret_cast<std::uint8_t*>(&eight));
    bits = bits << 8 | lowest_bits_of_bytes(eight >> plane);
  }
  return bits;
}

}  // namespace

void fill_plane(World& world, std::span<const Word> species, const std::function<void(Word, std::span<int>)>& choose) {
  OpenPlane& plane = *world.plane();
  const CellCode::Part& part = plane.code().species();
  const Box area = start_area(world);
  require_room(world.budget(), area.area() / 8 * plane.code().planes() * 3);
  Quadtree cells = plane.tree();
  std::vector<std::uint8_t> codes(species.size() + 1);
  std::transform(species.begin(), species.end(), codes.begin(), [&](Word id) { return part.bits_of(id); });

  const Cell first = cells.leaf_corner({0, 0});
  const Word stride = area.width + 16;
  std::vector<int> choices(area.width);
  std::vector<std::uint64_t> words(part.planes);
  for (Word top = first.y; top < area.height; top += 8) {
    std::vector<std::uint8_t> band(8 * stride);
    for (Word y = std::max<Word>(top, 0); y < std::min(top + 8, area.height); ++y) {
      choose(y * area.width, choices);
      std::transform(choices.begin(), choices.end(), band.begin() + (y - top) * stride - first.x,
                     [of = codes.data()](int choice) { return of[choice]; });
    }
    for (Word left = first.x; left < area.width; left += 8) {
      for (int bit = 0; bit < part.planes; ++bit) words[bit] = plane_of_bytes(&band[left - first.x], stride, bit);
      if (occupied(words) == 0) continue;
      const std::span<std::uint64_t> leaf = cells.leaf_to_write({left, top});
      const std::uint64_t taken = occupied(words) & ~occupied(part.planes_in(leaf));
      for (std::size_t bit = 0; bit < leaf.size(); ++bit)
        leaf[bit] = (leaf[bit] & ~taken) | (bit < words.size() ? words[bit] & taken : 0);
    }
  }
  plane.replace(std::move(cells));
}

Word room_on_plane(const World& world) {
  const OpenPlane& plane = *world.plane();
  Word room = world.program().grid.cells();
  for_each_cell(
      plane.tree(), start_area(world),
      [&](Quadtree::Leaf leaf) { return occupied(plane.code().species().planes_in(leaf)); }, [&](Cell) { --room; });
  return room;
}

Word vacant_cell_on_plane(const World& world, std::uint64_t bits) {
  const ir::Grid& grid = world.program().grid;
  const ir::Layer& layer = world.program().layers[0];
  for (std::uint64_t attempt = 0;; ++attempt) {
    const auto cell = static_cast<Word>(ir::below(ir::child_key(bits, attempt), grid.cells()));
    if (world.cell(layer.species, {cell % grid.width, cell / grid.width}) == layer.background) return cell;
  }
}

void place_pattern_on_plane(World& world, const ir::Placement& placement,
                            const std::function<void(Cell, const ir::Placement::Entry&)>& add) {
  OpenPlane& plane = *world.plane();
  const Quadtree& pattern = *placement.pattern;
  const Cell offset{placement.left, placement.top};
  const bool has_fields = std::any_of(placement.entries.begin() + 1, placement.entries.end(), [&](const auto& entry) {
    return world.program().species[entry.species].birth.has_value();
  });
  if (!has_fields && plane.bounds().empty()) {
    // A state is the number of its species on the layer, so the planes are the same.
    Quadtree cells = recoded(pattern, plane.code().planes(), [&](Quadtree::Leaf from, std::span<std::uint64_t> to) {
      std::copy_n(from.begin(), std::min<std::size_t>(from.size(), plane.code().species().planes), to.begin());
    });
    cells.move_by(offset);
    return plane.replace(std::move(cells));
  }
  require_room(world.budget(), (count_cells(pattern) + count_cells(plane.tree())) * sizeof(Cell));
  for_each_cell(Quadtree(plane.tree()), placement.frame, occupied, [&](Cell cell) { add(cell, placement.entries[0]); });
  for_each_cell(pattern, pattern.root().box(), occupied, [&](Cell cell) {
    add({cell.x + offset.x, cell.y + offset.y}, placement.entries[pattern.state_at(cell)]);
  });
}

}  // namespace gridrule
