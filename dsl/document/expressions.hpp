// Every expression of a document, for those who rewrite them.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "dsl/document/document.hpp"

namespace gridrule::document {

struct Context {
  enum class Use : std::uint8_t {
    value,
    function_body,
    // An action, a look or a neighbourhood, where a bare name, a text and a call are each read in their own way.
    particular,
  };

  Use use = Use::value;
  std::vector<std::string> locals;  // A function's arguments, or a species' lets.
};

void for_each_expression(Document& document, const std::function<void(Expr&, const Context&)>& visit);

}  // namespace gridrule::document
