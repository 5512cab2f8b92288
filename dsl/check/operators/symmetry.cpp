#include "dsl/check/operators/symmetry.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <string>

#include "dsl/check/values/convert.hpp"
#include "dsl/source/text.hpp"

namespace gridrule::check {
namespace {

using Images = std::vector<std::vector<std::size_t>>;

Images rotations(std::size_t neighbours, std::size_t turns, bool mirrored) {
  Images images;
  for (std::size_t image = 0; image < (mirrored ? 2 * turns : turns); ++image) {
    std::vector<std::size_t>& places = images.emplace_back();
    const std::size_t shift = image * (neighbours / turns);
    for (std::size_t i = 0; i < neighbours; ++i)
      places.push_back((shift + (image < turns ? i : neighbours - i)) % neighbours);
  }
  return images;
}

std::vector<std::size_t> left_for_right(const std::vector<ir::Offset>& ring, const Span& asked) {
  std::vector<std::size_t> places;
  for (const ir::Offset offset : ring) {
    places.push_back(place_of({-offset.dx, offset.dy}, ring));
    if (places.back() == ring.size()) {
      refuse(asked, "'reflect' swaps left and right, and these neighbours differ on the two sides",
             "use \"rotate1reflect\" to read them backwards instead");
    }
  }
  return places;
}

}  // namespace

std::size_t place_of(ir::Offset wanted, const std::vector<ir::Offset>& directions) {
  return static_cast<std::size_t>(std::ranges::find(directions, wanted) - directions.begin());
}

Symmetry read_symmetry(const Call& call, std::size_t argument, const std::vector<ir::Offset>& ring) {
  const document::Name name = call.name(argument, "a symmetry");
  Symmetry symmetry{.any_order = name.text == "permute", .images = rotations(ring.size(), 1, false)};
  if (name.text == "reflect") symmetry.images.push_back(left_for_right(ring, name.span));
  std::vector<std::string> names{"none", "permute", "reflect"};
  if (std::ranges::find(names, name.text) != names.end()) return symmetry;
  for (std::size_t turns = 1; turns <= ring.size(); ++turns) {
    if (ring.size() % turns != 0) continue;
    for (const bool mirrored : {false, true}) {
      names.push_back(fmt::format("rotate{}{}", turns, mirrored ? "reflect" : ""));
      if (name.text == names.back()) return {.images = rotations(ring.size(), turns, mirrored)};
    }
  }
  refuse(name.span, fmt::format("{} is no symmetry of {} neighbours", in_quotes(name.text), ring.size()),
         fmt::format("write one of: {}", fmt::join(names, ", ")));
}

std::vector<ir::Offset> known_directions(Lowering& low, const Value& list, Word most, const Expr& written) {
  ir::Builder& code = low.code;
  const Value checked = convert(low, list, Kind::list, written);
  const auto refuse_list = [&] {
    refuse(written.span, fmt::format("'{}' needs up to {} directions that are known before the run", low.asker, most),
           "write them out, as in [n e s w]");
  };
  if (!is_short(low, *checked.list) || !code.is(is_present(code, checked), 1)) refuse_list();
  std::vector<ir::Offset> directions;
  for (const Item& item : unrolled_items(low, *checked.list, written)) {
    if (code.is(item.present, 0)) continue;
    const Value way = convert(low, item.value, Kind::direction, written);
    if (!code.is(code.both(item.present, is_present(code, way)), 1) || !is_constant(code, way)) refuse_list();
    directions.push_back({*code.known(way.x()), *code.known(way.y())});
  }
  if (std::ssize(directions) > most) refuse_list();
  return directions;
}

}  // namespace gridrule::check
