#include "runtime/studio/requests/describe.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/playback/facts.hpp"
#include "runtime/render/canvas.hpp"

namespace gridrule::studio {
namespace {

// A crowded cell may hold millions.
constexpr std::size_t most_occupants_listed = 100;

bool is_labelled(const ir::Species& species) {
  return species.display || std::ranges::any_of(species.glyphs, picture::is_emoji);
}

std::string fixed_label(const ir::Species& species) {
  if (species.display && species.display->fixed) return species.display->fixed->text;
  return picture::is_emoji(species.glyphs[0]) ? species.glyphs[0] : "";
}

Data species_data(const Playback& playback, const std::string& name, ir::SpeciesId id) {
  const ir::Program& program = playback.program();
  const picture::Colour seen = playback.legend()[id];
  const ir::Species& species = program.species[id];
  return Mapping()
      .add("id", whole_data(id))
      .add("name", text_data(name))
      .add("layer", text_data(program.layers[species.layer].name))
      .add("colour",
           text_data(ir::colour_text(seen != picture::Legend::unknown ? seen : playback.painter().colour_of(id))))
      .add("label", text_data(fixed_label(species)))
      .add("glyph", text_data(species.glyphs[0]))
      .add("background", truth_data(program.layers[species.layer].background == id))
      .add("declared", truth_data(species.declared))
      .finish();
}

Data param_data(const document::Param& param, const std::string& own) {
  const bool is_number = param.value.kind == Expr::Kind::number && std::isfinite(param.value.number);
  const Data other = param.value.kind == Expr::Kind::truth ? truth_data(param.value.number != 0) : null_data();
  return Mapping()
      .add("name", text_data(param.name.text))
      .add("doc", text_data(param.doc))
      .add("text", text_data(to_text(param.value)))
      .add("own", text_data(own))
      .add("value", is_number ? number_data(param.value.number) : other)
      .add("range", or_null(param.range, [](const auto& range) { return list_data(range, number_data); }))
      .add("step", number_data(notch_of(param)))
      .finish();
}

Data series_data(const ir::Program& program) {
  std::vector<Data> series;
  const auto add = [&](const std::string& name, const Data& species) {
    series.push_back(Mapping().add("name", text_data(name)).add("species", species).finish());
  };
  for (const ir::SpeciesId id : program.counted_species()) add(program.species[id].name, whole_data(id));
  for (const ir::NamedFunction& measure : program.measures) add(measure.name, null_data());
  return list_data(std::move(series));
}

Data values_data(const Named<ir::Datum>& values) {
  return list_data(values, [](const auto& named) {
    return Mapping().add("name", text_data(named.first)).add("text", text_data(shown_value(named.second))).finish();
  });
}

}  // namespace

Data world_data(const Playback& playback) {
  const document::Document& document = playback.document();
  const ir::Program& program = playback.program();
  const Controls controls = controls_of(program);
  const auto brush_data = [&](const auto& brush) { return species_data(playback, brush.first, brush.second); };
  const char* const tiles = picture::is_hexagonal(program) ? "hex" : "square";
  return Mapping()
      .add("name", text_data(document.name.empty() ? document.source->name : document.name))
      .add("description", text_data(document.description))
      .add("shape", text_data(has_trail(program.grid) ? "trail" : tiles))
      .add("open", truth_data(program.grid.open))
      .add("wrap", list_data({truth_data(program.grid.wrap_x), truth_data(program.grid.wrap_y)}))
      .add("steps", or_null(program.steps, whole_data))
      .add("layers", list_data(program.layers, [](const ir::Layer& layer) { return text_data(layer.name); }))
      .add("species", list_data(controls.brushes, brush_data))
      .add("params",
           list_data(document.params,
                     [&](const document::Param& param) { return param_data(param, playback.written_value(param)); }))
      .add("series", series_data(program))
      .add("keys", list_data(controls.keys, text_data))
      .add("answersClicks", truth_data(controls.answers_clicks))
      .add("moves", truth_data(controls.moves))
      .add("labelled", truth_data(std::ranges::any_of(program.species, is_labelled)))
      .add("warnings", diagnostics_data(playback.warnings(), document.source))
      .finish();
}

Data inspection_data(Observer& observer, Cell cell) {
  std::vector<Observer::Shown> occupants = observer.occupants_from_top(cell);
  occupants.resize(std::min(occupants.size(), most_occupants_listed));
  const auto occupant_data = [&](const Observer::Shown& shown) {
    return Mapping()
        .add("species", whole_data(shown.species))
        .add("fields", values_data(observer.particulars(shown)))
        .finish();
  };
  return Mapping()
      .add("occupants", list_data(occupants, occupant_data))
      .add("globals", values_data(observer.globals()))
      .finish();
}

}  // namespace gridrule::studio
