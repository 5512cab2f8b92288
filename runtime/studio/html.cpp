#include "runtime/studio/html.hpp"

#include <fmt/format.h>

#include "dsl/document/emit.hpp"
#include "dsl/document/packing.hpp"
#include "runtime/formats/export.hpp"
#include "runtime/playback/playback.hpp"
#include "runtime/render/svg.hpp"
#include "runtime/studio/page_files.hpp"
#include "runtime/studio/requests/message.hpp"

namespace gridrule::studio {
namespace {

// Beyond this the start is a picture or a pattern, and no longer something to read.
constexpr std::size_t most_bytes_of_rules = 1 << 16;

std::string_view page_file(std::string_view name) {
  const document::BundledFile* file = document::find_bundled(page_files(), name);
  ensure(file != nullptr, "a build with the page has all its files");
  return file->text;
}

// Without a '<', nothing in it can end its element.
std::string script_json(const Data& data) {
  std::string json;
  for (const char byte : document::to_json_line(data)) byte == '<' ? json += "\\u003c" : json += byte;
  return json;
}

std::string document_of(std::string_view title, std::string_view head, const Data& boot, std::string_view script) {
  return fmt::format(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title>
{}
<link rel="icon" href="data:,">
</head>
<body>
<noscript>This page needs JavaScript to run its world.</noscript>
<div id="app"></div>
<script id="boot" type="application/json">{}</script>
{}
</body>
</html>
)",
                     picture::xml_text(title), head, script_json(boot), script);
}

std::string rules_of(document::Document document, std::int64_t seed) {
  document.state.reset();
  document.tests.clear();
  std::string rules = formats::export_text(document, {.seed = seed});
  if (rules.size() <= most_bytes_of_rules) return rules;
  document.start.clear();
  return formats::export_text(document, {.seed = seed});
}

}  // namespace

void require_page(const std::string& what) {
  if (!page_files().empty()) return;
  refuse({}, fmt::format("this gridrule was built without the browser page, which {} needs", what),
         "run './dev build', which installs Node.js and Emscripten and builds it");
}

std::string exported_page(const document::Document& document, std::int64_t seed) {
  require_page("an .html file");
  const Source source{stem_of(document.source->name) + ".yaml", formats::page_text(document, seed)};
  const Data boot =
      Mapping()
          .add("use", text_data("page"))
          .add("source", source_data(source))
          .add("rules", text_data(rules_of(document, seed)))
          .add("worker", text_data(fmt::format("{}\n{}", page_file("gridrule.js"), page_file("worker.js"))))
          .add("wasm", text_data(document::to_base64(page_file("gridrule.wasm.gz"))))
          .finish();
  const std::string head = fmt::format(
      R"(<meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; form-action 'none'; )"
      R"(script-src 'sha256-{}' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; img-src data: blob:; worker-src blob:">)"
      "\n<style>{}</style>",
      document::to_base64(page_file("page.js.sha256")), page_file("page.css"));
  return document_of(document.name.empty() ? source.name : document.name, head, boot,
                     fmt::format("<script>{}</script>", page_file("page.js")));
}

std::string studio_page(const Data& boot) {
  return document_of("gridrule studio", R"(<link rel="stylesheet" href="studio.css">)", boot,
                     R"(<script src="studio.js"></script>)");
}

}  // namespace gridrule::studio
