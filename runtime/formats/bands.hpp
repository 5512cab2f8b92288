// A layer is packed a band at a time, so that the memory it takes does not grow with the world.
#pragma once

#include <algorithm>
#include <string_view>

#include "dsl/ir/program.hpp"

namespace gridrule::formats {

// As the description of a layer names it.
inline std::string_view packed_form(const ir::Variable& field) {
  using Kind = ir::Variable::Kind;
  switch (field.columns.empty() ? Kind::datum : field.kind) {
    case Kind::number: return "number";
    case Kind::numbers:
    case Kind::vector: return "list";
    case Kind::occupant: return "occupant";
    case Kind::place: return "place";
    case Kind::list:
      return field.holds == Kind::number ? "numbers" : (field.holds == Kind::place ? "places" : "occupants");
    default: return "value";
  }
}

// Of a crowd or an open plane, so many occupants. Of a grid, as many whole rows as hold no more cells, and at least
// one.
inline ir::Word band_size(const ir::Program& program, const ir::Layer& layer) {
  constexpr ir::Word most = 1 << 16;
  return layer.crowd || program.grid.open ? most
                                          : std::max<ir::Word>(most / program.grid.width, 1) * program.grid.width;
}

}  // namespace gridrule::formats
