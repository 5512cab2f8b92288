#include "runtime/state/lookahead.hpp"

namespace gridrule {
namespace {

constexpr Word most_cells_in_cache = 100'000;
constexpr Word most_bytes_in_cache = 700'000;
constexpr Word most_slots_in_cache = 20'000;

}  // namespace

Lookahead::Lookahead(const ir::Program& program, const Storage& storage, const ir::Function& turn, ir::LayerId layer,
                     Word slots)
    : stride_(storage.layout().stride) {
  if (program.grid.cells() <= most_cells_in_cache && slots <= most_slots_in_cache) return;
  for (const ir::ColumnId column : turn.footprint.loaded) {
    const ir::Column& described = program.columns[column];
    if (storage.is_packed(column)) continue;
    const Origin own = storage.with_elements(column, [](const auto* elements) {
      return Origin{reinterpret_cast<std::uintptr_t>(elements), sizeof *elements};
    });
    if (described.place == ir::Column::Place::crowd && described.layer == layer) slots_.push_back(own);
    if (described.place != ir::Column::Place::grid || program.grid.cells() * own.element_size <= most_bytes_in_cache)
      continue;
    for (const Word dy : {-1, 0, 1})
      cells_.push_back({own.address + static_cast<std::uintptr_t>(dy * stride_ * own.element_size), own.element_size});
  }
}

}  // namespace gridrule
