// Fuzzes whole world files, YAML and JSON. They have no folder, so no other file is read.
#include "dsl/document/read.hpp"
#include "tests/fuzz/promises.hpp"

using namespace gridrule;

namespace {

void check_rules(const std::vector<document::Rule>& rules) {
  for (const document::Rule& rule : rules) {
    fuzz::check_span(rule.span);
    if (rule.when) fuzz::check_spans(*rule.when);
    for (const Expr& action : rule.actions) fuzz::check_spans(action);
  }
}

void check_world(const document::Document& world) {
  if (world.stop) fuzz::check_spans(*world.stop);
  for (const document::Binding& measure : world.measures) fuzz::check_spans(measure.value);
  for (const document::Function& function : world.functions) fuzz::check_spans(function.body);
  for (const document::Species& species : world.species) {
    ensure(split_glyphs(species.glyph).size() == 1, "a species has one glyph");
    for (const document::Field& field : species.fields) fuzz::check_spans(field.start);
    check_rules(species.rules);
  }
  for (const document::Placement& placement : world.start) {
    for (const document::MapRow& row : placement.map.rows) fuzz::check_span(row.span);
  }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return fuzz::try_reading(bytes, size,
                           [](const SourcePtr& source) { check_world(document::read(source, {fuzz::operators()})); });
}
