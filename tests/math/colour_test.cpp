#include "dsl/ir/colour.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>

#include "tests/support/catch.hpp"

namespace {

using namespace gridrule::ir;

int distance(Colour a, Colour b) {
  int widest = 0;
  for (const int shift : {0, 8, 16}) widest = std::max(widest, std::abs((a >> shift & 0xff) - (b >> shift & 0xff)));
  return widest;
}

}  // namespace

TEST_CASE("a colour is a CSS name in any case, or hexadecimal") {
  CHECK(parse_colour("aliceblue") == 0xf0f8ff);
  CHECK(parse_colour("RebeccaPurple") == 0x663399);
  CHECK(parse_colour("YELLOWGREEN") == 0x9acd32);
  CHECK(parse_colour("#00Ff7f") == 0x00ff7f);
  CHECK(parse_colour("#1aF") == 0x11aaff);
}

TEST_CASE("anything else is no colour") {
  for (const char* text : {"", "#", "#12", "#1234", "#12345", "#1234567", "#12g", "#ggg", "#-12", "#+12", "#0x1",
                           "# 12", "ffcc00", " red", "re", "reds", "transparent"}) {
    INFO(text);
    CHECK_FALSE(parse_colour(text));
  }
}

TEST_CASE("every named colour survives being written and read") {
  const auto names = colour_names();
  CHECK(std::set(names.begin(), names.end()).size() == 148);
  for (const auto& name : names) {
    const Colour colour = parse_colour(name).value();
    CHECK(parse_colour(colour_text(colour)) == colour);
  }
  CHECK(colour_text(0x0000ab) == "#0000ab");
}

TEST_CASE("every ramp has 256 colours and no jump") {
  CHECK(ramp_names().size() == 8);
  for (const auto& name : ramp_names()) {
    INFO(name);
    const auto colours = ramp_colours(name).value();
    REQUIRE(colours.size() == 256);
    CHECK(std::ranges::adjacent_find(colours, [](Colour a, Colour b) { return distance(a, b) > 10; }) == colours.end());
  }
  CHECK_FALSE(ramp_colours("jet"));
}

TEST_CASE("ramps follow their originals") {
  const auto follows = [](std::string_view name, Colour low, Colour middle, Colour high) {
    const auto colours = ramp_colours(name).value();
    return colours.front() == low && distance(colours[128], middle) <= 6 && colours.back() == high;
  };
  CHECK(follows("viridis", 0x440154, 0x21918c, 0xfde725));
  CHECK(follows("magma", 0x000004, 0xb73779, 0xfcfdbf));
  CHECK(follows("inferno", 0x000004, 0xbc3754, 0xfcffa4));
  CHECK(follows("plasma", 0x0d0887, 0xcc4778, 0xf0f921));
  CHECK(follows("turbo", 0x30123b, 0xa4fc3c, 0x7a0403));
  CHECK(follows("rainbow", 0xff0000, 0x00ffff, 0xff0000));
}

TEST_CASE("the grey ramp holds every grey") {
  const auto colours = ramp_colours("grey").value();
  for (int shade = 0; shade < 256; ++shade) REQUIRE(colours[shade] == shade * 0x010101);
  CHECK(ramp_colours("gray") == colours);
}
