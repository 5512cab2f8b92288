#include "runtime/state/bounded_grid.hpp"

#include <algorithm>
#include <utility>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "runtime/state/crowd.hpp"
#include "runtime/state/state.hpp"

namespace gridrule {
namespace {

// Reads a layer by rows, with 0 for a field that the occupant lacks. A crowd is one row, of its occupants.
class RowReader {
 public:
  // `sources` says for each column which storage holds it.
  RowReader(std::vector<const Storage*> sources, const ir::Layer& layer, Word crowd_end)
      : sources_(std::move(sources)),
        grid_(sources_[layer.species]->layout().grid),
        layer_(layer),
        values_(layer.crowd ? crowd_end - 1 : grid_.width),
        species_(values_.size()) {}

  [[nodiscard]] Word rows() const { return layer_.crowd ? 1 : grid_.height; }

  std::vector<Word>& read(const OccupantColumn& part, Word row) {
    read_column(part.column, row, values_);
    if (part.kept_bits.empty()) return values_;
    read_column(layer_.species, row, species_);
    for (std::size_t i = 0; i < values_.size(); ++i) values_[i] &= part.kept_bits[species_[i]];
    return values_;
  }

 private:
  void read_column(ir::ColumnId column, Word row, std::vector<Word>& into) const {
    if (!layer_.crowd) return sources_[column]->read_row(column, row, into);
    sources_[column]->with_elements(
        column, [&](const auto* elements) { std::copy_n(elements + 1, into.size(), into.begin()); });
  }

  std::vector<const Storage*> sources_;
  const ir::Grid& grid_;
  const ir::Layer& layer_;
  std::vector<Word> values_;
  std::vector<Word> species_;
};

std::vector<const Storage*> current_columns(const World& world) {
  return std::vector(world.program().columns.size(), &world.storage());
}

// Then a step leaves each layer's earlier columns behind as the next ones.
bool only_sync_turns_write_cells(const ir::Program& program) {
  const auto is_sync = [](const ir::Layer& layer) { return !layer.turn || layer.update == ir::Update::sync; };
  if (!std::ranges::all_of(program.layers, is_sync)) return false;
  if (!program.each_step) return true;
  const ir::Footprint& footprint = program.functions[*program.each_step].footprint;
  const auto is_global = [&](ir::ColumnId column) { return program.columns[column].place == ir::Column::Place::world; };
  return std::ranges::all_of(footprint.stored, is_global) &&
         std::ranges::none_of(footprint.services, ir::changes_world);
}

Word crowd_end(const World& world, std::size_t layer) {
  return world.program().layers[layer].crowd ? world.crowd(static_cast<Word>(layer)).end() : 0;
}

}  // namespace

void BoundedGrid::find_sources() {
  sources_.assign(program_.columns.size(), &earlier_);
  if (!only_sync_turns_write_cells(program_)) return;
  for (ir::ColumnId column = 0; column < std::ssize(program_.columns); ++column) {
    const ir::Column& described = program_.columns[column];
    if (described.place == ir::Column::Place::world) continue;
    const auto& turn = program_.layers[described.layer].turn;
    const bool written = turn && program_.functions[turn->function].footprint.stored_next.contains(column);
    sources_[column] = written ? &world_.next() : &world_.storage();
  }
}

std::uint64_t BoundedGrid::hash(std::span<const Word> content_hashes) const {
  std::uint64_t hash = 0;
  for (std::size_t layer = 0; layer < program_.layers.size(); ++layer) {
    RowReader reader(current_columns(world_), program_.layers[layer], crowd_end(world_, layer));
    for (const OccupantColumn& part : columns_of_occupants(program_, program_.layers[layer])) {
      for (Word row = 0; row < reader.rows(); ++row) {
        std::vector<Word>& values = reader.read(part, row);
        if (part.holds_data)
          std::ranges::transform(values, values.begin(), [&](Word at) { return content_hashes[at]; });
        hash = XXH3_64bits_withSeed(values.data(), values.size() * sizeof(Word), hash);
      }
    }
  }
  return hash;
}

void BoundedGrid::for_each_value(ir::ColumnId column, const std::function<void(Word)>& visit) const {
  std::vector<Word> row(grid_.width);
  for (const Storage* storage : {&world_.storage(), &world_.next()}) {
    for (Word y = 0; y < grid_.height && storage->addresses()[column] != nullptr; ++y) {
      storage->read_row(column, y, row);
      for (const Word word : row) visit(word);
    }
  }
}

void BoundedGrid::remember() {
  if (sources_.empty()) find_sources();
  for (ir::ColumnId column = 0; column < std::ssize(program_.columns); ++column) {
    if (sources_[column] == &earlier_ && program_.columns[column].place != ir::Column::Place::world)
      earlier_.copy_column(world_.storage(), column);
  }
  crowd_ends_.clear();
  for (std::size_t layer = 0; layer < program_.layers.size(); ++layer) crowd_ends_.push_back(crowd_end(world_, layer));
}

bool BoundedGrid::has_changed() const {
  for (std::size_t index = 0; index < program_.layers.size(); ++index) {
    const ir::Layer& layer = program_.layers[index];
    if (crowd_ends_[index] != crowd_end(world_, index)) return true;
    RowReader before(sources_, layer, crowd_ends_[index]);
    RowReader now(current_columns(world_), layer, crowd_ends_[index]);
    for (const OccupantColumn& part : columns_of_occupants(program_, layer)) {
      for (Word row = 0; row < now.rows(); ++row) {
        if (!layer.crowd && sources_[part.column]->same_row_bytes(world_.storage(), part.column, row)) continue;
        const bool real = program_.columns[part.column].type == ir::Type::real;
        const auto same = [real](Word a, Word b) { return real ? ir::real_of(a) == ir::real_of(b) : a == b; };
        if (!std::ranges::equal(before.read(part, row), now.read(part, row), same)) return true;
      }
    }
  }
  return false;
}

}  // namespace gridrule
