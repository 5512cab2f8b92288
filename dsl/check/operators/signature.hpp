// What an operator takes. Its form in help, the count of its arguments and the meaning of each all follow from this.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gridrule::check {

enum class ParameterType : std::uint8_t {
  value,  // Whatever is none of the rest.
  number,
  probability,
  condition,
  species,   // Its name may stand as a text.
  what,      // The same, or whatever else a query can seek.
  spot,      // Or a direction, whose name may stand as a text.
  where,     // The same, or a list of them.
  body,      // Evaluated for its actions too.
  viewed,    // A body in another's View, or in a record's.
  label,     // The name of a field or a layer, bare or as a text.
  variable,  // The same, but looked up as a bare name would be.
  bindings,  // Names and their values, between square brackets.
  quoted,    // Not evaluated.
};

struct Parameter {
  std::string_view name;
  ParameterType type = ParameterType::value;
  std::optional<ParameterType> second;  // Where arguments come in pairs.
  bool needed = true;
  bool repeats = false;
  std::string_view form = "{}";  // How help writes the name.

  // The same under another name.
  constexpr Parameter operator()(std::string_view other) const { return {other, type}; }
};

class Signature {
 public:
  constexpr Signature(std::initializer_list<Parameter> parameters) : size_(parameters.size()) {
    std::copy(parameters.begin(), parameters.end(), parameters_.begin());
  }

  // "WHAT [WHERE]"
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::size_t least() const;
  [[nodiscard]] std::size_t most() const;
  // The types of the first arguments. Any further ones go round the last `repeated()` of them.
  [[nodiscard]] std::vector<ParameterType> types() const;
  [[nodiscard]] std::size_t repeated() const;
  [[nodiscard]] ParameterType type_of(std::size_t argument) const;
  [[nodiscard]] bool takes(ParameterType type) const { return std::ranges::count(types(), type) > 0; }

 private:
  [[nodiscard]] std::span<const Parameter> parameters() const { return {parameters_.data(), size_}; }

  std::array<Parameter, 4> parameters_{};
  std::size_t size_ = 0;
};

// The words in which the operator table is written.
constexpr Signature takes(auto... parameters) { return Signature(std::initializer_list<Parameter>{parameters...}); }

namespace arg {

constexpr Parameter value{"VALUE"};
constexpr Parameter list{"LIST"};
constexpr Parameter number{"NUMBER", ParameterType::number};
constexpr Parameter probability{"PROBABILITY", ParameterType::probability};
constexpr Parameter condition{"CONDITION", ParameterType::condition};
constexpr Parameter species{"SPECIES", ParameterType::species};
constexpr Parameter what{"WHAT", ParameterType::what};
constexpr Parameter spot{"SPOT", ParameterType::spot};
constexpr Parameter where{"WHERE", ParameterType::where};
constexpr Parameter body{"BODY", ParameterType::body};
constexpr Parameter viewed{"BODY", ParameterType::viewed};
constexpr Parameter label{"NAME", ParameterType::label};
constexpr Parameter variable{"NAME", ParameterType::variable};
constexpr Parameter bindings{"[NAME LIST]", ParameterType::bindings};
constexpr Parameter quoted{"X", ParameterType::quoted};

constexpr Parameter pair(std::string_view names, Parameter first, Parameter second) {
  return {names, first.type, second.type};
}
constexpr Parameter optional(Parameter of, std::string_view form = "[{}]") {
  return {of.name, of.type, of.second, false, false, form};
}
constexpr Parameter one_or_more(Parameter of, std::string_view form = "{}...") {
  return {of.name, of.type, of.second, true, true, form};
}
constexpr Parameter zero_or_more(Parameter of, std::string_view form = "{}...") {
  return {of.name, of.type, of.second, false, true, form};
}

}  // namespace arg
}  // namespace gridrule::check
