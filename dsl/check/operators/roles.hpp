// What an operator makes of each argument, as its signature tells.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace gridrule::check {

enum class Role : std::uint8_t {
  value,
  species,   // A value, for which a species' name may stand as a text.
  place,     // The same for a direction's.
  label,     // The name of a field or a layer, bare or as a text.
  variable,  // The same, but looked up as a bare name would be.
  bindings,
  quoted,
  viewed,  // A value in another's View, or in a record's.
};

// `name` is any of an operator's names. All that an unknown one takes are values.
Role role_of(std::string_view name, std::size_t argument);
// The first of an operator's names, and the one that ruler has for it. Either is `name`, if there is no other.
std::string main_name(std::string_view name);
std::string ruler_name(std::string_view name);

}  // namespace gridrule::check
