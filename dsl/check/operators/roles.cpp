#include "dsl/check/operators/roles.hpp"

#include <algorithm>

#include "dsl/check/operators/operators.hpp"

namespace gridrule::check {
namespace {

// The word of a signature that stands for an argument, without its brackets and dots.
std::string_view word_for(std::string_view signature, std::size_t argument) {
  for (; argument > 0 && signature.find(' ') != std::string_view::npos; --argument) {
    if (signature.starts_with("[FIELD VALUE]...")) return argument % 2 == 0 ? "FIELD" : "VALUE";
    signature.remove_prefix(signature.find(' ') + 1);
  }
  if (signature.starts_with('[')) signature.remove_prefix(1);
  return signature.substr(0, signature.find_first_of(" ]."));
}

}  // namespace

Role role_of(std::string_view name, std::size_t argument) {
  const Operator* row = find_operator(name);
  if (row == nullptr) return Role::value;
  if (row->signature.starts_with("[NAME")) return argument == 0 ? Role::bindings : Role::value;
  const std::string main = main_name(name);
  if (main == "value") return Role::quoted;
  if (main == "with" && argument > 0) return Role::viewed;
  const std::string_view word = word_for(row->signature, argument);
  if (word == "NAME" && (main == "field" || main == "string.Concat_Fields")) return Role::variable;
  if ((word == "NAME" && main != "ramp") || word == "FIELD" || word == "LAYER") return Role::label;
  if (word == "SPECIES" || word == "WHAT") return Role::species;
  return word == "SPOT" || word == "WHERE" || word == "DIRECTION" ? Role::place : Role::value;
}

std::string main_name(std::string_view name) {
  const Operator* row = find_operator(name);
  return row != nullptr ? row->each_name().front() : std::string(name);
}

std::string ruler_name(std::string_view name) {
  const Operator* row = find_operator(name);
  for (const std::string& other : row != nullptr ? row->each_name() : std::vector<std::string>()) {
    if (other.find('.') != std::string::npos) return other;
  }
  return std::string(name);
}

}  // namespace gridrule::check
