// Assembles Data from a parser's events, within the limits.
#pragma once

#include <cstddef>
#include <vector>

#include "dsl/source/diagnostic.hpp"
#include "dsl/syntax/bounds.hpp"
#include "dsl/syntax/data.hpp"

namespace gridrule {

// A repeated key is reported and left out, and YAML's `<<` is merged. Other mistakes are thrown.
class DataBuilder {
 public:
  explicit DataBuilder(Diagnostics& mistakes) : mistakes_(mistakes) {}

  void open(Data::Kind kind, Data::Style style, const Span& opening);
  // Both give the finished node, which lasts until the next call.
  const Data& close(std::size_t end);
  const Data& add_scalar(Data scalar);
  void add_alias(const Data& original, const Span& alias);

  [[nodiscard]] bool expects_key() const;
  [[nodiscard]] bool expects_value() const;
  Data finish() { return std::move(root_); }

 private:
  struct Open {
    Data node;
    std::vector<Data> children;
  };

  const Data& attach(Data node);

  Diagnostics& mistakes_;
  NodeCount count_;
  std::vector<Open> open_;
  Data root_;
};

}  // namespace gridrule
