#include "dsl/source/text.hpp"
#include "tests/document/support.hpp"

namespace gridrule::testing {
namespace {

using namespace std::string_literals;

constexpr const char* family = "👨\u200D👩\u200D👧";

Span span_of(const std::string& text, const std::string& part) {
  const std::size_t begin = text.find(part);
  return {make_source("f", text), begin, begin + part.size()};
}

}  // namespace

TEST_CASE("a glyph is one character as a person sees it") {
  using Glyphs = std::vector<std::string_view>;
  CHECK(split_glyphs("a"s + family + "e\u0301🇳🇱🇫🇷#\uFE0F\u20E3").size() == 6);
  CHECK(split_glyphs("ab❤\uFE0Fc") == Glyphs{"a", "b", "❤\uFE0F", "c"});
  CHECK(split_glyphs("").empty());
  CHECK(glyph_key("❤\uFE0F") == glyph_key("❤"));
  CHECK(glyph_key("e\u0301") == "é");
  CHECK(glyph_key("a") != glyph_key("A"));
}

TEST_CASE("widths are terminal columns") {
  CHECK(display_width("abc") == 3);
  CHECK(display_width("e\u0301") == 1);
  CHECK(display_width("日本") == 4);
  for (const char* emoji : {"🦊", family, "❤\uFE0F", "🇳🇱"}) CHECK(display_width(emoji) == 2);
}

TEST_CASE("text is lowered, made printable, and numbers are written shortly") {
  CHECK(lower_case("ÉCUREUIL Ж 🦊") == "écureuil ж 🦊");
  CHECK(printable("a\x1b[2J\n\t\u009b\u2028\xff é") == R"(a\x1b[2J\n\t\u009b\u2028\xff é)");
  CHECK(printable(family) == family);
  CHECK(in_quotes(repeat("é", 61)) == "'" + repeat("é", 60) + "...'");
  CHECK(number_text(3) == "3");
  CHECK(number_text(0.1) == "0.1");
  CHECK(number_text(1e21) == "1e+21");
  CHECK(number_text(-0.0) == "0");
}

TEST_CASE("every encoding and line end gives the same text") {
  for (const std::string& bytes : {"a\né\n"s,
                                   "\xEF\xBB\xBF"
                                   "a\r\né\r\n"s,
                                   "a\ré\r"s,
                                   "\xFF\xFE"
                                   "a\0\r\0\n\0\xE9\0\n\0"s,
                                   "\xFE\xFF\0a\0\n\0\xE9\0\n"s}) {
    CHECK(make_source("f", bytes)->text == "a\né\n");
  }
}

TEST_CASE("what is not text is refused") {
  CHECK(mentions(refusal([] { make_source("f", "a\nbc\xC3"); }), "f:2:3: error: the byte 0xc3"));
  CHECK(mentions(refusal([] { make_source("f", "a\0b"s); }), "f:1:2: error: the byte 0x00"));
  CHECK(mentions(refusal([] { make_source("f", "\xED\xA0\x80"); }), "f:1:1"));
  CHECK(mentions(refusal([] {
                   make_source("f",
                               "\xFF\xFE"
                               "a\0b"s);
                 }),
                 "UTF-16 past byte 4"));
  const TemporaryFolder folder;
  CHECK(mentions(refusal([&] { read_source(folder / ""); }), "is a folder"));
  CHECK(mentions(refusal([&] { read_source(folder / "none"); }), "No such file"));
  folder.write("empty", "");
  CHECK(read_source(folder / "empty")->text.empty());
}

TEST_CASE("a diagnostic shows its place") {
  CHECK(render({{}, "no world", "name one"}) == "gridrule: error: no world\n  hint: name one\n");
  CHECK(render({span_of("one\n\t日本 🦊 two\n", "two"), "odd", "", {}, Severity::warning}) ==
        "f:2:7: warning: odd\n"
        "    2 |     日本 🦊 two\n"
        "      |             ^~~\n");
  CHECK(render({span_of("a (b\nc) d", "(b\nc)"), "m"}) == "f:1:3: error: m\n    1 | a (b\n      |   ^~\n");
}

TEST_CASE("a long line is shown around the caret") {
  CHECK(render({span_of(repeat("a", 500) + "X" + repeat("b", 500), "X"), "m"}) ==
        "f:1:501: error: m\n    1 | ..." + repeat("a", 60) + "X" + repeat("b", 59) + "...\n      | " + repeat(" ", 63) +
            "^\n");
}

TEST_CASE("only colour puts escapes in a diagnostic") {
  const Span span{make_source("f\x1b", "\x1b"), 0, 1};
  const Diagnostic diagnostic{span, "\x1b", "\x1b", {{span, "\x1b"}}};
  CHECK_FALSE(mentions(render(diagnostic), "\x1b"));
  CHECK(mentions(render(diagnostic, true), "\x1b[1;31merror:"));
}

TEST_CASE("diagnostics are gathered once each, in order") {
  const SourcePtr source = make_source("f", repeat("x", 300));
  Diagnostics found;
  found.warn({source, 0, 1}, "mild");
  CHECK_NOTHROW(found.throw_if_errors());
  CHECK(found.attempt([] {}));
  for (const std::size_t at : {9, 4, 9}) CHECK_FALSE(found.attempt([&] { refuse({source, at, at}, "bad"); }));
  REQUIRE(found.sorted().size() == 3);
  CHECK(found.sorted()[1].span.begin == 4);
  CHECK_THROWS_AS(found.throw_if_errors(), InputError);

  for (std::size_t at = 0; at < 200; ++at) found.add({{source, at, at}, "worse"});
  CHECK(found.sorted().size() == 101);
  CHECK(found.sorted().back().message == "103 more not shown");
}

TEST_CASE("suggestions are near misses only") {
  const Texts words{"species", "size", "seed", "n"};
  CHECK(closest("speceis", words) == "species");
  CHECK(closest("SIZE", words) == "size");
  CHECK(closest("N", words) == "n");
  CHECK_FALSE(closest("q", words));
  CHECK_FALSE(closest("gravity", words));
  CHECK(did_you_mean("sed", words) == "did you mean 'seed'?");
  CHECK(did_you_mean("gravity", words, "no") == "no");
}

}  // namespace gridrule::testing
