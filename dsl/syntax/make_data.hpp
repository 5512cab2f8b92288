// Data that is to be written out, and so has no place in a file.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "dsl/syntax/data.hpp"

namespace gridrule {

Data null_data();
Data truth_data(bool truth);
Data number_data(double number);
Data whole_data(std::int64_t number);
Data text_data(std::string text);
Data list_data(std::vector<Data> items);

template <class Items, class Make>
Data list_data(const Items& items, const Make& make) {
  std::vector<Data> made;
  made.reserve(std::size(items));
  for (const auto& item : items) made.push_back(make(item));
  return list_data(std::move(made));
}

class Mapping {
 public:
  Mapping& add(std::string key, Data value);
  // Leaves out an empty text, list or mapping.
  Mapping& add_if_any(std::string key, Data value);
  Data finish();

 private:
  std::vector<Data> children_;
};

}  // namespace gridrule
