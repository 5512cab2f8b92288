#include "dsl/syntax/make_data.hpp"

#include <algorithm>
#include <utility>

namespace gridrule {
namespace {

Data group(Data::Kind kind, std::vector<Data> children) {
  int height = 0;
  for (const Data& child : children) height = std::max(height, child.height);
  return {
      .kind = kind, .height = height + 1, .children = std::make_shared<const std::vector<Data>>(std::move(children))};
}

}  // namespace

Data null_data() { return {.kind = Data::Kind::null}; }
Data truth_data(bool truth) { return {.kind = Data::Kind::truth, .number = truth ? 1.0 : 0.0}; }
Data number_data(double number) { return {.kind = Data::Kind::number, .number = number}; }
Data whole_data(std::int64_t number) { return number_data(static_cast<double>(number)); }
Data text_data(std::string text) { return {.kind = Data::Kind::text, .text = std::move(text)}; }
Data list_data(std::vector<Data> items) { return group(Data::Kind::list, std::move(items)); }

Mapping& Mapping::add(std::string key, Data value) {
  children_.push_back(text_data(std::move(key)));
  children_.push_back(std::move(value));
  return *this;
}

Mapping& Mapping::add_if_any(std::string key, Data value) {
  const bool is_empty = value.kind >= Data::Kind::text && value.text.empty() && value.items().empty();
  return is_empty ? *this : add(std::move(key), std::move(value));
}

Data Mapping::finish() { return group(Data::Kind::mapping, std::exchange(children_, {})); }

}  // namespace gridrule
