#include "runtime/state/state.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "dsl/ir/colour.hpp"
#include "dsl/ir/compass.hpp"
#include "dsl/ir/random.hpp"
#include "runtime/state/crowd.hpp"
#include "runtime/state/plane_state.hpp"

namespace gridrule {
namespace {

using Kind = ir::Variable::Kind;

// One of the columns that make up a layer's state.
struct Part {
  ir::ColumnId column = 0;
  bool holds_data = false;
  std::vector<Word> kept_bits;  // By species: none if it lacks the field. Empty when all have it.
};

std::vector<Part> parts_of(const ir::Program& program, const ir::Layer& layer) {
  std::vector<Part> parts{{.column = layer.species}};
  if (layer.crowd) parts.insert(parts.end(), {{.column = layer.crowd->x}, {.column = layer.crowd->y}});
  for (int field = 0; field < std::ssize(layer.fields); ++field) {
    Part part{.holds_data = layer.fields[field].kind == Kind::datum};
    for (ir::SpeciesId species = layer.background; species <= layer.last_species; ++species) {
      if (std::ranges::count(program.species[species].fields, field) > 0) continue;
      part.kept_bits.resize(program.species.size(), ~Word{0});
      part.kept_bits[species] = 0;
    }
    for (const ir::ColumnId column : layer.fields[field].columns) {
      part.column = column;
      parts.push_back(part);
    }
  }
  return parts;
}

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

  std::vector<Word>& read(const Part& part, Word row) {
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

std::string hash_of(const World& world) {
  const ir::Program& program = world.program();
  XXH64_hash_t hash = 0;
  const auto add = [&hash](const void* bytes, std::size_t size) { hash = XXH3_64bits_withSeed(bytes, size, hash); };
  // Handles depend on the order in which threads came to their data, so the content is hashed.
  std::vector<Word> content_hashes;
  for (Word handle = 0; handle < static_cast<Word>(world.data().size()); ++handle) {
    const std::string json = ir::to_json(world.data()[handle]);
    content_hashes.push_back(static_cast<Word>(XXH3_64bits(json.data(), json.size())));
  }

  if (world.plane() != nullptr) hash = ir::scramble(hash_of_plane(program, world.plane()->tree(), content_hashes) + 1);
  for (std::size_t layer = 0; layer < program.layers.size() && !program.grid.open; ++layer) {
    RowReader reader(current_columns(world), program.layers[layer], crowd_end(world, layer));
    for (const Part& part : parts_of(program, program.layers[layer])) {
      for (Word row = 0; row < reader.rows(); ++row) {
        std::vector<Word>& values = reader.read(part, row);
        if (part.holds_data)
          std::ranges::transform(values, values.begin(), [&](Word at) { return content_hashes[at]; });
        add(values.data(), values.size() * sizeof(Word));
      }
    }
  }
  for (const ir::Variable& global : program.globals) {
    const std::string json = ir::to_json(value_of(world, global));
    add(json.data(), json.size());
  }
  return fmt::format("{:016x}", hash);
}

Remembered::Remembered(const World& world)
    : storage_(world.program(), world.layout()), sources_(world.program().columns.size(), &storage_) {
  const ir::Program& program = world.program();
  if (!program.grid.open && !only_sync_turns_write_cells(program)) return;
  for (ir::ColumnId column = 0; column < std::ssize(program.columns); ++column) {
    const ir::Column& described = program.columns[column];
    if (described.place == ir::Column::Place::world) continue;
    const auto& turn = program.layers[described.layer].turn;
    const bool written = turn && program.functions[turn->function].footprint.stored_next.contains(column);
    sources_[column] = written ? &world.next() : &world.storage();
  }
}

void Remembered::remember(const World& world) {
  const ir::Program& program = world.program();
  for (ir::ColumnId column = 0; column < std::ssize(program.columns); ++column) {
    if (sources_[column] == &storage_) storage_.copy_column(world.storage(), column);
  }
  if (program.grid.open) plane_ = world.plane()->tree();
  crowd_ends_.clear();
  for (std::size_t layer = 0; layer < program.layers.size(); ++layer) crowd_ends_.push_back(crowd_end(world, layer));
}

bool Remembered::differs_from(const World& world) const {
  const ir::Program& program = world.program();
  for (const ir::Variable& global : program.globals) {
    for (const ir::ColumnId column : global.columns) {
      if (storage_.element(column) != world.storage().element(column)) return true;
    }
  }
  if (plane_) return !same_cells(*plane_, world.plane()->tree());
  for (std::size_t index = 0; index < program.layers.size(); ++index) {
    const ir::Layer& layer = program.layers[index];
    if (crowd_ends_[index] != crowd_end(world, index)) return true;
    RowReader before(sources_, layer, crowd_ends_[index]);
    RowReader now(current_columns(world), layer, crowd_ends_[index]);
    for (const Part& part : parts_of(program, layer)) {
      for (Word row = 0; row < now.rows(); ++row) {
        if (!layer.crowd && sources_[part.column]->same_row_bytes(world.storage(), part.column, row)) continue;
        const bool real = program.columns[part.column].type == ir::Type::real;
        const auto same = [real](Word a, Word b) { return real ? ir::real_of(a) == ir::real_of(b) : a == b; };
        if (!std::ranges::equal(before.read(part, row), now.read(part, row), same)) return true;
      }
    }
  }
  return false;
}

Word word_at(const World& world, ir::ColumnId column, Cell cell, Word slot) {
  const ir::Column::Place place = world.program().columns[column].place;
  if (place == ir::Column::Place::grid) return world.cell(column, cell);
  return world.storage().element(column, place == ir::Column::Place::crowd ? slot : 0);
}

ir::Datum value_of(const World& world, const ir::Variable& variable, Cell cell, Word slot) {
  const ir::Program& program = world.program();
  const auto word = [&](std::size_t part) { return word_at(world, variable.columns[part], cell, slot); };
  const auto number = [&](std::size_t part) {
    const bool real = program.columns[variable.columns[part]].type == ir::Type::real;
    return ir::Datum::of_number(real ? ir::real_of(word(part)) : static_cast<double>(word(part)));
  };
  ir::Datum list{.kind = ir::Datum::Kind::list};
  for (std::size_t part = 0; part < variable.columns.size(); ++part) list.items.push_back(number(part));
  if (variable.kind == Kind::numbers) return list;
  if (variable.columns.empty()) return {};
  if (variable.kind == Kind::number) return number(0);
  if (word(0) == program.columns[variable.columns[0]].range.lo) return {};
  switch (variable.kind) {
    case Kind::species:
      return ir::Datum::of_text(word(0) == ir::any_background ? "empty" : program.species[word(0)].name);
    case Kind::colour: return ir::Datum::of_text(ir::colour_text(static_cast<ir::Colour>(word(0))));
    case Kind::direction: {
      const std::string_view name = ir::direction_name({word(0), word(1)});
      return name.empty() ? list : ir::Datum::of_text(std::string(name));
    }
    default: return world.data()[word(0)];
  }
}

}  // namespace gridrule
