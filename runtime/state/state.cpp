#include "runtime/state/state.hpp"

#include <fmt/format.h>

#include <algorithm>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "dsl/ir/colour.hpp"
#include "dsl/ir/compass.hpp"

namespace gridrule {
namespace {

using Kind = ir::Variable::Kind;

}  // namespace

std::vector<OccupantColumn> columns_of_occupants(const ir::Program& program, const ir::Layer& layer) {
  std::vector<OccupantColumn> parts{{.column = layer.species}};
  if (layer.crowd) parts.insert(parts.end(), {{.column = layer.crowd->x}, {.column = layer.crowd->y}});
  for (int field = 0; field < std::ssize(layer.fields); ++field) {
    OccupantColumn part{.holds_data = layer.fields[field].kind == Kind::datum};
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

std::string hash_of(const World& world) {
  const ir::Program& program = world.program();
  // Handles depend on the order in which threads came to their data, so the content is hashed.
  std::vector<Word> content_hashes;
  for (Word handle = 0; handle < static_cast<Word>(world.data().size()); ++handle) {
    const std::string json = ir::to_json(world.data()[handle]);
    content_hashes.push_back(static_cast<Word>(XXH3_64bits(json.data(), json.size())));
  }

  std::uint64_t hash = world.domain().hash(content_hashes);
  for (const ir::Variable& global : program.globals) {
    const std::string json = ir::to_json(value_of(world, global));
    hash = XXH3_64bits_withSeed(json.data(), json.size(), hash);
  }
  return fmt::format("{:016x}", hash);
}

std::vector<Word> global_words(const World& world) {
  std::vector<Word> words;
  for (const ir::Variable& global : world.program().globals) {
    for (const ir::ColumnId column : global.columns) words.push_back(world.storage().element(column));
  }
  return words;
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
