#include "dsl/check/names/model.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "dsl/check/values/lists.hpp"
#include "dsl/check/values/stored.hpp"
#include "dsl/source/limits.hpp"

namespace gridrule::check {
namespace {

using StoredKind = ir::Variable::Kind;

// The range of each column; none for a real. Below the values themselves is one more, for nil.
struct Spelling {
  StoredKind kind = StoredKind::number;
  std::vector<std::optional<Range>> columns;
  std::optional<StoredKind> holds;
};

Spelling spelling_of(const StoredType& type, const ir::Program& program) {
  switch (type.kind) {
    case Kind::nil: return {};
    case Kind::number: return {StoredKind::number, {std::nullopt}};
    case Kind::list:
      if (type.length == 0) return {StoredKind::list, {ir::slot_range}, type.holds};
      // Columns suit vector code, but no item can be reached in them by a number that is known only in the run.
      if ((type.is_set_by_item || type.length > longest_unrolled) && !program.grid.open)
        return {StoredKind::numbers, {ir::slot_range}, StoredKind::number};
      return {StoredKind::numbers, std::vector<std::optional<Range>>(type.length)};
    case Kind::vector: return {StoredKind::vector, {std::nullopt, std::nullopt}};
    case Kind::spot:
      if (type.holds == StoredKind::occupant) return {StoredKind::occupant, {ir::id_range}};
      return {StoredKind::place, {Range{-1, std::ssize(program.layers) - 1}, std::nullopt, std::nullopt}};
    case Kind::direction: return {StoredKind::direction, {Range{offsets.lo - 1, offsets.hi}, offsets}};
    case Kind::species: return {StoredKind::species, {Range{ir::any_background - 1, std::ssize(program.species) - 1}}};
    case Kind::colour: return {StoredKind::colour, {Range{-1, 0xffffff}}};
    case Kind::truth: return {StoredKind::datum, {Range{ir::DataPool::nil_handle, ir::DataPool::true_handle}}};
    default: return {StoredKind::datum, {ir::DataPool::handles}};
  }
}

// What covers the ranges that the layer's species declare for the field, if each that has it declares one.
std::optional<Range> common_range(const Model& model, const ir::Layer& layer, int field) {
  std::optional<Range> common;
  for (ir::SpeciesId species = layer.background; species <= layer.last_species; ++species) {
    const FieldInfo* info = model.species[species].field(field);
    if (info == nullptr) continue;
    if (!info->range) return std::nullopt;
    common = Range{std::min(info->range->lo, common.value_or(*info->range).lo),
                   std::max(info->range->hi, common.value_or(*info->range).hi)};
  }
  return common;
}

}  // namespace

ItemLayout* StoredTypes::local(const Expr* start, Kind kind, std::uint64_t call_path) {
  auto& layout = locals_[{start, kind, call_path}];
  if (!layout) layout = std::make_shared<ItemLayout>();
  return layout.get();
}

const FieldInfo* SpeciesInfo::field(int index) const {
  const auto found = std::ranges::find(fields, index, &FieldInfo::index);
  return found != fields.end() ? &*found : nullptr;
}

const Declaration* Model::find(std::string_view name, Declaration::What what) const {
  const auto found = names.find(name);
  return found != names.end() && found->second.what == what ? &found->second : nullptr;
}

std::vector<std::string> Model::names_of(Declaration::What what) const {
  std::vector<std::string> chosen;
  for (const auto& [name, declaration] : names) {
    if (declaration.what == what) chosen.push_back(name);
  }
  return chosen;
}

std::optional<int> Model::field_index(ir::LayerId layer, std::string_view name) const {
  const auto& fields = program.layers[layer].fields;
  const auto found = std::ranges::find(fields, name, &ir::Variable::name);
  return found != fields.end() ? std::optional(static_cast<int>(found - fields.begin())) : std::nullopt;
}

std::optional<ir::LayerId> Model::layer_named(std::string_view name) const {
  const auto found = std::ranges::find(program.layers, name, &ir::Layer::name);
  if (found == program.layers.end()) return std::nullopt;
  return static_cast<ir::LayerId>(found - program.layers.begin());
}

ir::LayerId Model::declared_layer(const document::Name& name) const {
  if (const auto layer = layer_named(name.text)) return *layer;
  std::vector<std::string> all;
  all.reserve(program.layers.size());
  for (const ir::Layer& layer : program.layers) all.push_back(layer.name);
  refuse(
      undeclared(name.span, "there is no layer", name.text, did_you_mean(name.text, all, "declare it under 'layers'")));
}

ir::SpeciesId Model::species_named(const document::Name& name) const {
  if (const Declaration* declared = find(name.text, Declaration::What::species)) return declared->index;
  refuse(undeclared(name.span, "there is no species", name.text,
                    did_you_mean(name.text, names_of(Declaration::What::species), "declare it under 'species'")));
}

std::int64_t Model::weight(const Expr& expr) const {
  std::int64_t total = 1;
  if (expr.kind == Expr::Kind::call) {
    if (const auto called = functions.find(expr.text); called != functions.end()) total += called->second.weight;
  }
  for (const Expr& item : expr.items) total += weight(item);
  return std::min(total, max_nodes + 1);
}

ir::ColumnId Model::add_column(ir::Column column) {
  program.columns.push_back(std::move(column));
  return static_cast<ir::ColumnId>(program.columns.size() - 1);
}

Range Model::layers_in(const StoredType& type) const {
  Range layers = type.layers.value_or(Range{0, std::ssize(program.layers) - 1});
  const auto is_bare = [&](Word id) { return program.layers[id].last_species == program.layers[id].background; };
  while (type.holds == StoredKind::occupant && layers.lo < layers.hi && (is_bare(layers.lo) || is_bare(layers.hi)))
    is_bare(layers.lo) ? ++layers.lo : --layers.hi;
  return layers;
}

void Model::add_columns(const std::string& name) {
  const auto spell = [&](ir::Variable& variable, ir::Column column, std::optional<Range> declared) {
    const Spelling spelling = spelling_of(types[name], program);
    variable.kind = spelling.kind;
    variable.holds = spelling.holds;
    variable.length = types[name].length;
    variable.layers = layers_in(types[name]);
    variable.has_points = types[name].has_points;
    program.uses_ids = program.uses_ids || variable.refers_to_occupants();
    variable.columns.clear();
    for (std::optional<Range> range : spelling.columns) {
      if (declared) range = declared;
      column.name = spelling.columns.size() > 1 ? fmt::format("{}[{}]", name, variable.columns.size()) : name;
      column.type = range ? ir::Type::whole : ir::Type::real;
      column.range = range.value_or(Range{});
      // Memory that holds 0 need not be touched; planes, which are for small ranges, start at the lowest.
      column.beyond = range && spelling.kind != StoredKind::direction ? range->lo : 0;
      variable.columns.push_back(add_column(column));
    }
  };
  if (const Declaration* global = find(name, Declaration::What::global)) {
    spell(program.globals[global->index], {.place = ir::Column::Place::world}, std::nullopt);
  }
  for (ir::LayerId id = 0; id < std::ssize(program.layers); ++id) {
    ir::Layer& layer = program.layers[id];
    const auto place = layer.crowd ? ir::Column::Place::crowd : ir::Column::Place::grid;
    if (const auto field = field_index(id, name)) {
      spell(layer.fields[*field], {.place = place, .layer = id}, common_range(*this, layer, *field));
    }
  }
}

}  // namespace gridrule::check
