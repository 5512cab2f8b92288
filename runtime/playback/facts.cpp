#include "runtime/playback/facts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace gridrule {

std::string grouped(Count number) {
  std::string text = fmt::to_string(number);
  for (auto at = std::ssize(text) - 3; at > (number < 0 ? 1 : 0); at -= 3) text.insert(at, ",");
  return text;
}

std::string shown_value(const ir::Datum& value) {
  if (value.kind == ir::Datum::Kind::nil) return "nil";
  if (value.kind == ir::Datum::Kind::text) return value.text;
  if (value.kind != ir::Datum::Kind::number) return ir::to_json(value);
  const bool is_whole = std::floor(value.number) == value.number && std::abs(value.number) < 1e15;
  return is_whole ? grouped(static_cast<std::int64_t>(value.number)) : fmt::format("{:.5g}", value.number);
}

std::vector<std::string> Appeared::counts(const document::Document& document, const Named<Count>& populations) {
  for (const document::Species& species : document.species) {
    if (std::ranges::count(document.named_files, species.name.span.source->name) == 0) names_.insert(species.name.text);
  }
  std::vector<std::string> texts;
  texts.reserve(populations.size());
  for (const auto& [name, count] : populations) {
    if (count > 0) names_.insert(name);
    texts.push_back(names_.contains(name) ? grouped(count) : "");
  }
  return texts;
}

Controls controls_of(const ir::Program& program) {
  Controls controls{.moves = program.each_step || !program.passes.empty()};
  for (const ir::SpeciesId id : program.declared_species) {
    const ir::Species& species = program.species[id];
    if (program.layers[species.layer].background != id) controls.brushes.emplace_back(species.name, id);
  }
  constexpr std::string_view key = "key ";
  for (const ir::Layer& layer : program.layers) {
    const ir::Species& background = program.species[layer.background];
    const std::string empty = program.layers.size() > 1 ? fmt::format("empty on {}", layer.name) : "empty";
    controls.brushes.emplace_back(background.declared ? background.name : empty, layer.background);

    controls.answers_clicks = controls.answers_clicks || layer.events.contains("click");
    for (const auto& event : layer.events) {
      if (event.first.starts_with(key)) controls.keys.insert(event.first.substr(key.size()));
    }
  }
  return controls;
}

bool has_trail(const ir::Grid& grid) { return !grid.open && grid.height == 1 && grid.width <= 1 << 16; }

}  // namespace gridrule
