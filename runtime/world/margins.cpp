#include <algorithm>

#include "runtime/world/storage.hpp"

namespace gridrule {
namespace {

// Each margin row comes from the row one grid's height away, which is itself a margin row if the grid is very flat.
template <class Element>
void wrap_rows(Element* first_row, Word stride, Word length, const Layout& layout) {
  const Word height = layout.grid.height;
  for (Word i = 0; i < layout.margin; ++i) {
    std::copy_n(first_row + (height - 1 - i) * stride, length, first_row - (i + 1) * stride);
    std::copy_n(first_row + i * stride, length, first_row + (height + i) * stride);
  }
}

template <class Element>
void wrap_plain(Element* origin, const Layout& layout) {
  const Word width = layout.grid.width;
  const Word height = layout.grid.height;
  const Word margin = layout.margin;
  const Word stride = layout.stride;
  for (Word i = 0; layout.grid.wrap_x && i < margin; ++i) {
    for (Element* row = origin; row != origin + height * stride; row += stride) {
      row[-1 - i] = row[width - 1 - i];
      row[width + i] = row[i];
    }
  }
  if (layout.grid.wrap_y) wrap_rows(origin - margin, stride, width + 2 * margin, layout);
}

// Makes the 64 bits before a plane's row, and at least 64 after it, continue it periodically.
void wrap_plane_row(std::uint64_t* row, Word width) {
  const Word whole_words = width / 64;
  const Word rest = width % 64;
  if (rest == 0) {
    row[-1] = row[whole_words - 1];
    row[whole_words] = row[0];
    return;
  }
  const std::uint64_t tail = row[whole_words] & ((std::uint64_t{1} << rest) - 1);
  std::uint64_t first = whole_words > 0 ? row[0] : tail;
  std::uint64_t last = tail << (64 - rest) | (whole_words > 0 ? row[whole_words - 1] >> rest : 0);
  for (Word period = width; period < 64; period *= 2) {
    first |= first << period;
    last |= last >> period;
  }
  row[-1] = last;
  row[whole_words] = tail | first << rest;
  row[whole_words + 1] = first >> (64 - rest);
}

}  // namespace

void wrap_margins(Storage& storage, const ir::Program& program, ir::ColumnId column) {
  const Layout& layout = storage.layout();
  if (!storage.is_packed(column)) {
    storage.with_elements(column, [&](auto* origin) { wrap_plain(origin, layout); });
    return;
  }
  for (int plane = 0; plane < plane_count(program.columns[column]); ++plane) {
    std::uint64_t* origin = storage.plane_row(column, plane, 0);
    const ir::Grid grid = layout.grid;
    const Word stride = layout.plane_stride;
    for (Word y = 0; grid.wrap_x && y < grid.height; ++y) wrap_plane_row(origin + y * stride, grid.width);
    if (grid.wrap_y) wrap_rows(origin - 1, stride, stride, layout);
  }
}

}  // namespace gridrule
