// Fuzzes both spellings of an expression.
#include "dsl/document/read.hpp"
#include "tests/fuzz/promises.hpp"

using namespace gridrule;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return fuzz::try_reading(bytes, size, [](const SourcePtr& source) {
    const Expr expr = document::read_expression(source, fuzz::operators());
    fuzz::check_spans(expr);
    const std::string text = to_text(expr);
    std::string again;
    Diagnostics().attempt([&] { again = to_text(parse_text_spelling(make_source("again", text))); });
    ensure(again == text, "the text spelling of an expression reads back as it");
  });
}
