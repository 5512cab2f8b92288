#include "runtime/terminal/describe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace gridrule::terminal {
namespace {

// More than any window has room for.
constexpr std::size_t most_lines = 200;

void add_values(std::vector<Line>& lines, const Named<ir::Datum>& values) {
  int width = 0;
  for (const auto& named : values) width = std::max(width, width_of(named.first));
  for (const auto& [name, value] : values)
    lines.push_back({{"   " + padded(name, width + 2), faint}, {value_text(value)}});
}

void add_brushes(Facts& facts, const ir::Program& program, const Artist& artist) {
  const auto add = [&](ir::SpeciesId id, std::string name) {
    facts.brushes.push_back({std::move(name), artist.swatch(program, id), id});
  };
  for (const ir::SpeciesId id : program.declared_species) {
    if (program.layers[program.species[id].layer].background != id) add(id, program.species[id].name);
  }
  for (const ir::Layer& layer : program.layers) {
    const ir::Species& background = program.species[layer.background];
    const std::string empty = program.layers.size() > 1 ? fmt::format("empty on {}", layer.name) : "empty";
    add(layer.background, background.declared ? background.name : empty);
  }
}

}  // namespace

std::string grouped(std::int64_t number) {
  std::string text = std::to_string(number);
  for (auto at = std::ssize(text) - 3; at > (number < 0 ? 1 : 0); at -= 3) text.insert(at, ",");
  return text;
}

std::string value_text(const ir::Datum& value) {
  if (value.kind == ir::Datum::Kind::nil) return "nil";
  if (value.kind == ir::Datum::Kind::text) return value.text;
  if (value.kind != ir::Datum::Kind::number) return ir::to_json(value);
  const bool is_whole = std::floor(value.number) == value.number && std::abs(value.number) < 1e15;
  return is_whole ? grouped(static_cast<std::int64_t>(value.number)) : fmt::format("{:.5g}", value.number);
}

Facts facts_of(const document::Document& document, const ir::Program& program, const Artist& artist) {
  Facts facts{.name = document.name.empty() ? document.source->name : document.name,
              .description = document.description,
              .params = document.params,
              .moves = program.each_step.has_value()};
  std::ranges::replace(facts.description, '\n', ' ');
  add_brushes(facts, program, artist);
  constexpr std::string_view key = "key ";
  for (const ir::Layer& layer : program.layers) {
    facts.moves = facts.moves || layer.turn;
    facts.answers_clicks = facts.answers_clicks || layer.events.contains("click");
    for (const auto& event : layer.events) {
      if (event.first.starts_with(key)) facts.keys.insert(event.first.substr(key.size()));
    }
  }
  return facts;
}

std::vector<Series> series_of(const ir::Program& program, const Artist& artist) {
  std::vector<Series> series;
  series.reserve(program.declared_species.size() + program.measures.size());
  for (const ir::SpeciesId id : program.declared_species)
    series.push_back({program.species[id].name, artist.swatch(program, id), artist.ink_of(id)});
  for (const ir::Measure& measure : program.measures)
    series.push_back({.name = measure.name, .swatch = {"  "}, .is_measure = true});
  return series;
}

std::vector<Line> inspect(Simulation& simulation, const Artist& artist, Cell cell) {
  const ir::Program& program = simulation.program();
  std::vector<Simulation::Shown> occupants = simulation.occupants_at(cell);
  std::stable_sort(occupants.begin(), occupants.end(), [&](const auto& a, const auto& b) {
    return program.species[a.species].layer > program.species[b.species].layer;
  });
  std::vector<Line> lines;
  for (const Simulation::Shown& occupant : occupants) {
    const ir::Species& species = program.species[occupant.species];
    if (!species.declared || lines.size() > most_lines) continue;
    const std::string layer = program.layers.size() > 1 ? " on " + program.layers[species.layer].name : "";
    lines.push_back({artist.swatch(program, occupant.species), {" " + species.name, strong}, {layer, faint}});
    add_values(lines, simulation.fields(occupant));
  }
  if (lines.empty()) lines.push_back({{"empty", faint}});
  if (!program.globals.empty()) lines.push_back({{"   the world", strong}});
  add_values(lines, simulation.globals());
  return lines;
}

}  // namespace gridrule::terminal
