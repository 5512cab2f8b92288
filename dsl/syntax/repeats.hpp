// Names that may be given only once.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

#include "dsl/source/diagnostic.hpp"

namespace gridrule {

// "the key 'x' is repeated", with both places.
Diagnostic repeated(std::string_view what, std::string_view name, const Span& again, const Span& first);

class UniqueNames {
 public:
  // `what` is "key", "function", ...
  explicit UniqueNames(std::string_view what) : what_(what) {}
  // Refuses a name that it has had before.
  void add(const std::string& name, const Span& span);

 private:
  std::string_view what_;
  std::unordered_map<std::string, Span> spans_;
};

}  // namespace gridrule
