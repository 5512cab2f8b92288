#include "dsl/check/operators/signature.hpp"

#include <fmt/format.h>

#include <limits>

namespace gridrule::check {
namespace {

std::size_t arguments_in(const Parameter& parameter) { return parameter.second ? 2 : 1; }

}  // namespace

std::string Signature::text() const {
  std::string text;
  for (const Parameter& parameter : parameters())
    text += (text.empty() ? "" : " ") + fmt::format(fmt::runtime(parameter.form), parameter.name);
  return text;
}

std::size_t Signature::least() const {
  std::size_t count = 0;
  for (const Parameter& parameter : parameters()) count += parameter.needed ? arguments_in(parameter) : 0;
  return count;
}

std::size_t Signature::most() const {
  return repeated() > 0 ? std::numeric_limits<std::size_t>::max() : types().size();
}

std::vector<ParameterType> Signature::types() const {
  std::vector<ParameterType> types;
  for (const Parameter& parameter : parameters()) {
    types.push_back(parameter.type);
    if (parameter.second) types.push_back(*parameter.second);
    if (parameter.repeats) break;
  }
  return types;
}

std::size_t Signature::repeated() const {
  for (const Parameter& parameter : parameters()) {
    if (parameter.repeats) return arguments_in(parameter);
  }
  return 0;
}

ParameterType Signature::type_of(std::size_t argument) const {
  const std::vector<ParameterType> first = types();
  const std::size_t cycle = repeated();
  if (argument < first.size()) return first[argument];
  return cycle > 0 ? first[first.size() - cycle + (argument - first.size()) % cycle] : ParameterType::value;
}

}  // namespace gridrule::check
