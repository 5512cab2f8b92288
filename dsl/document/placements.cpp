// Where a world's occupants start.
#include <fmt/format.h>

#include "dsl/document/folder.hpp"
#include "dsl/document/glyphs.hpp"
#include "dsl/document/parts.hpp"
#include "dsl/document/read.hpp"
#include "dsl/document/values.hpp"
#include "dsl/source/text.hpp"

namespace gridrule::document {
namespace {

Map read_map_file(Reader& reader, const Data& data) {
  const Name name = read_word(data);
  if (!lower_case(name.text).ends_with(".txt")) {
    refuse(name.span,
           fmt::format("{} is not a .txt map, and this version supports no other pattern files", in_quotes(name.text)),
           "save the pattern as rows of glyphs in a .txt file");
  }
  const NamedFile file = find_file(name, reader.folder, reader.folder);
  reader.named_files.push_back(file.shown);
  return read_map(read_file(file, name));
}

void check_one_form(const Data& data, bool all_known) {
  const Data* form = nullptr;
  for (const auto& [key, value] : data.entries()) {
    if (key.text == "at" || !all_known) continue;
    if (form != nullptr) {
      refuse(key.span, fmt::format("one placement cannot have both '{}' and '{}'", form->text, key.text),
             "make 'start' a list, with a dash before each placement");
    }
    form = &key;
  }
  if (all_known && form == nullptr)
    refuse(data.span, "this placement places nothing", "add map, file, fill or scatter");
}

Placement read_placement(Reader& reader, const Data& data) {
  Placement placement{.span = data.span};
  const auto amounts = [&](Placement::Kind kind, const Data& value, std::string_view form) {
    placement.kind = kind;
    placement.amounts = reader.bindings(value, form);
  };
  const bool all_known = reader.read_keys(
      data, "a placement",
      {
          {"map", [&](const Data& value) { placement.map = read_rows(reader, value); }},
          {"file", [&](const Data& value) { placement.map = read_map_file(reader, value); }},
          {"rle",
           [](const Data& value) {
             refuse(value.span, "this version does not support 'rle'", "draw the pattern as a 'map'");
           }},
          {"at", [&](const Data& value) { placement.at = reader.expression_pair(value, "[x, y]"); }},
          {"fill", [&](const Data& value) { amounts(Placement::Kind::fill, value, "species: SHARE"); }},
          {"scatter", [&](const Data& value) { amounts(Placement::Kind::scatter, value, "species: COUNT"); }},
      });
  check_one_form(data, all_known);
  if (placement.at && placement.kind != Placement::Kind::map) {
    refuse(data.find("at")->span, "'at' places a map, but 'fill' and 'scatter' cover the whole layer", "remove it");
  }
  return placement;
}

}  // namespace

Map read_rows(Reader& reader, const Data& data) {
  const bool is_list = data.kind == Data::Kind::list;
  if (is_list) check_no_row_lost(data);
  Map map = is_list ? Map{data.span, reader.read_items(data.items(), read_row)} : read_lines(data);
  if (is_list ? data.items().empty() : map.rows.empty()) {
    refuse(data.span, "this map is empty", "write its rows below 'map: |', indented further than the key");
  }
  return map;
}

std::vector<Placement> read_start(Reader& reader, const Data& data) {
  return reader.read_items(one_or_many(data), [&](const Data& item) { return read_placement(reader, item); });
}

}  // namespace gridrule::document
