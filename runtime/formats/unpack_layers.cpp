#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "dsl/document/values.hpp"
#include "dsl/source/limits.hpp"
#include "dsl/source/lines.hpp"
#include "dsl/source/text.hpp"
#include "dsl/syntax/json.hpp"
#include "runtime/formats/bands.hpp"
#include "runtime/formats/layers.hpp"
#include "runtime/formats/packed_tree.hpp"
#include "runtime/formats/saved.hpp"
#include "runtime/formats/series.hpp"

namespace gridrule::formats {
namespace {

using Kind = ir::Variable::Kind;

// A species or field is looked for in the world only once an occupant has it, so one that has died out may be removed.
class LayerUnpacker {
 public:
  LayerUnpacker(World& world, const SavedLayer& saved, document::Unpacker& unpacker)
      : world_(world),
        program_(world.program()),
        id_(saved.id),
        layer_(program_.layers[id_]),
        data_(*saved.data),
        unpacker_(unpacker) {
    allow_keys(data_, {"name", "crowd", "species", "fields"});
    for (const Data& name : items_of(entry(data_, "species"))) names_.push_back(document::read_word(name));
    ids_.resize(names_.size(), ir::outside);
    for (const Data& field : items_under(data_, "fields")) fields_.push_back(read_field(field));
  }

  void unpack() {
    Word total = program_.grid.open ? packed_tree_.emplace(world_, unpacker_).occupants() : program_.grid.cells();
    if (layer_.crowd) {
      total = document::read_whole_number(entry(data_, "crowd"), "crowd", ir::slot_range.hi);
      make_room(world_, id_, total);
    }
    for (first_ = 0; first_ < total; first_ += std::ssize(species_)) {
      species_.resize(std::min(band_size(program_, layer_), total - first_));
      unpack_band();
    }
    if (packed_tree_) world_.open_grid()->replace(packed_tree_->tree());
  }

 private:
  struct Field {
    document::Name name;
    std::vector<char> owners;  // By saved species.
    Kind holds = Kind::number;
    Word length = 1;
    const ir::Variable* variable = nullptr;
    std::vector<std::vector<Word>> values;  // Those read so far, as words.
  };

  [[nodiscard]] Field read_field(const Data& data) const {
    allow_keys(data, {"name", "of", "holds", "length"});
    constexpr std::array kinds{Kind::number, Kind::numbers, Kind::datum};
    const document::Name holds = document::read_word(entry(data, "holds"));
    Field field{.name = document::read_word(entry(data, "name")),
                .holds = kinds.at(document::read_choice(holds, "what a field holds", {"number", "list", "value"}))};
    if (field.holds == Kind::numbers)
      field.length = document::read_whole_number(entry(data, "length"), "length", max_field_length);
    const std::span<const Data> owners = items_of(entry(data, "of"));
    for (const document::Name& species : names_)
      field.owners.push_back(std::ranges::find(owners, species.text, &Data::text) != owners.end() ? 1 : 0);
    const auto found = std::ranges::find(layer_.fields, field.name.text, &ir::Variable::name);
    if (found != layer_.fields.end()) field.variable = &*found;
    return field;
  }

  void find_species(Word saved) {
    const document::Name& name = names_[saved];
    ids_[saved] = layer_.crowd ? crowd_species(program_, id_, name) : species_on(program_, id_, name);
    std::vector<document::Name> given;
    for (const Field& field : fields_) {
      if (field.owners[saved] != 0) given.push_back(field.name);
    }
    std::vector<std::string> wanted;
    for (const ir::Variable* field : fields_of(program_, ids_[saved])) wanted.push_back(field->name);
    match_names(given, wanted, name.span, "field", in_quotes(name.text));
  }

  void write(ir::ColumnId column, std::span<const Word> words) {
    const Word width = program_.grid.width;
    if (packed_tree_) {
      for (Word i = 0; i < std::ssize(words); ++i) packed_tree_->set_value(column, first_ + i, words[i]);
      return;
    }
    if (layer_.crowd) {
      for (Word i = 0; i < std::ssize(words); ++i) world_.storage().set_element(column, 1 + first_ + i, words[i]);
      return;
    }
    for (Word at = 0; at < std::ssize(words); at += width)
      world_.storage().write_row(column, (first_ + at) / width, words.subspan(at, width));
  }

  void unpack_band() {
    read_indices(unpacker_, species_, std::ssize(names_));
    words_.resize(species_.size());
    std::ranges::transform(species_, words_.begin(), [this](Word saved) {
      if (ids_[saved] == ir::outside) find_species(saved);
      return ids_[saved];
    });
    write(layer_.species, words_);
    if (layer_.crowd) {
      for (const ir::ColumnId column : {layer_.crowd->x, layer_.crowd->y}) {
        read_indices(unpacker_, words_, program_.columns[column].range.hi + 1);
        write(column, words_);
      }
    }
    for (Field& field : fields_) {
      series_.resize(std::ranges::count_if(species_, [&](Word saved) { return field.owners[saved] != 0; }));
      if (!series_.empty()) field.holds == Kind::datum ? unpack_values(field) : unpack_numbers(field);
    }
  }

  // `word_of` turns each item of the series into what the column stores.
  template <class WordOf>
  void write_field(const Field& field, std::size_t part, const WordOf& word_of) {
    const ir::ColumnId column = field.variable->columns[part];
    const ir::Column& described = program_.columns[column];
    const Word lacking = packed_tree_ || described.type == ir::Type::real ? described.beyond : described.range.lo;
    auto next = series_.begin();
    std::ranges::transform(species_, words_.begin(),
                           [&](Word saved) { return field.owners[saved] != 0 ? word_of(*next++) : lacking; });
    write(column, words_);
  }

  void unpack_numbers(const Field& field) {
    const ir::Variable& variable = *field.variable;
    if (variable.kind != field.holds || std::ssize(variable.columns) != field.length)
      refuse_misfit(field.name.span, fmt::format("the field '{}' has another type now", variable.name));
    for (std::size_t part = 0; part < variable.columns.size(); ++part) {
      const bool is_real = read_series(unpacker_, series_) == ir::Type::real;
      const ir::Column& column = program_.columns[variable.columns[part]];
      write_field(field, part, [&](Word word) {
        if (!is_real && column.type == ir::Type::whole && column.range.holds(word)) return word;
        return word_for(program_, variable, part, is_real ? ir::real_of(word) : static_cast<double>(word),
                        field.name.span);
      });
    }
  }

  void unpack_values(Field& field) {
    const auto size = static_cast<std::uint64_t>(read_word(unpacker_));
    if (!world_.budget().allows(size) || !world_.budget().allows(size + world_.data().bytes()))
      refuse(field.name.span, "the values of this field need more than the memory limit", "raise --max-memory",
             DiagnosticCode::memory_limit);
    const std::string_view lines = unpacker_.read(size);
    // No more values come with a band than it has occupants to hold them.
    if (std::ranges::count(lines, '\n') > std::ssize(series_)) unpacker_.refuse_damage();
    for (std::size_t at = 0; at < lines.size(); at = line_end(lines, at) + 1) {
      const Data value = parse_value(lines.substr(at, line_end(lines, at) - at));
      field.values.push_back(words_for(world_, *field.variable, value, field.name.span));
    }
    read_indices(unpacker_, series_, std::ssize(field.values));
    for (std::size_t part = 0; part < field.variable->columns.size(); ++part)
      write_field(field, part, [&](Word index) { return field.values[index][part]; });
  }

  [[nodiscard]] Data parse_value(std::string_view json) const {
    Diagnostics mistakes;
    Data value;
    mistakes.attempt([&] { value = parse_json(make_source({}, json), mistakes); });
    if (mistakes.has_errors()) unpacker_.refuse_damage();
    return value;
  }

  World& world_;
  const ir::Program& program_;
  ir::LayerId id_;
  const ir::Layer& layer_;
  const Data& data_;
  document::Unpacker& unpacker_;
  std::vector<document::Name> names_;
  std::vector<ir::SpeciesId> ids_;  // `outside` until it has been looked for.
  std::vector<Field> fields_;
  std::optional<PackedTree> packed_tree_;
  Word first_ = 0;  // Of the band.
  std::vector<Word> species_;
  std::vector<Word> series_;
  std::vector<Word> words_;
};

}  // namespace

void unpack_layers(World& world, const std::vector<SavedLayer>& layers, const Data& text) {
  const Diagnostic damage{{text.span.source, text.span.begin, text.span.begin + 1},
                          "this packed state is damaged or cut short",
                          "get a whole copy of the snapshot"};
  document::Unpacker unpacker(document::from_base64(text.text), damage);
  for (const SavedLayer& layer : layers) LayerUnpacker(world, layer, unpacker).unpack();
  unpacker.finish();
}

}  // namespace gridrule::formats
