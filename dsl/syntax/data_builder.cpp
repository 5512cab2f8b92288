#include "dsl/syntax/data_builder.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "dsl/syntax/repeats.hpp"

namespace gridrule {
namespace {

// Each alias of a text copies it, so a long one counts as many nodes.
constexpr std::size_t bytes_per_node = 16;

// A mapping's entries, each key once. Its own outrank merged ones, and an earlier merge outranks a later.
class Entries {
 public:
  explicit Entries(Diagnostics& mistakes) : mistakes_(mistakes) {}

  void add(Data key, Data value) {
    const auto [place, fresh] = places_.try_emplace(key.text, Place{children_.size()});
    const std::size_t index = place->second.index;
    if (fresh) {
      children_.resize(index + 2);
    } else if (!std::exchange(place->second.merged, false)) {
      mistakes_.add(repeated("key", key.text, key.span, children_[index].span));
      return;
    }
    children_[index] = std::move(key);
    children_[index + 1] = std::move(value);
  }

  void merge(const Data& key, const Data& value) {
    for (const Data& base : value.kind == Data::Kind::list ? value.items() : std::span(&value, 1)) {
      if (base.kind != Data::Kind::mapping) {
        mistakes_.add({key.span, "'<<' merges a mapping, or a list of mappings", "name one by its alias: <<: *base"});
      }
      for (const auto& [base_key, base_value] : base.entries()) {
        if (!places_.try_emplace(base_key.text, Place{children_.size(), true}).second) continue;
        children_.push_back(base_key);
        children_.push_back(base_value);
      }
    }
  }

  std::vector<Data> take() { return std::move(children_); }

 private:
  struct Place {
    std::size_t index = 0;
    bool merged = false;
  };

  Diagnostics& mistakes_;
  std::unordered_map<std::string, Place> places_;
  std::vector<Data> children_;
};

std::vector<Data> settle_keys(std::vector<Data> children, Diagnostics& mistakes) {
  Entries entries(mistakes);
  for (std::size_t i = 0; i + 1 < children.size(); i += 2) {
    Data& key = children[i];
    if (!key.is_scalar()) {
      mistakes.add({key.span, "a key must be a name or a text", "put it in quotes, or remove its brackets"});
    } else if (key.is_unquoted_text() && key.text == "<<") {
      entries.merge(key, children[i + 1]);
    } else {
      entries.add(std::move(key), std::move(children[i + 1]));
    }
  }
  return entries.take();
}

}  // namespace

void DataBuilder::open(Data::Kind kind, Data::Style style, const Span& opening) {
  check_nesting(open_.size() + 1, opening);
  count_.add(1, opening);
  open_.push_back({{.kind = kind, .style = style, .height = 1, .span = opening}, {}});
}

const Data& DataBuilder::close(std::size_t end) {
  auto [node, children] = std::move(open_.back());
  open_.pop_back();
  node.span.end = std::max(node.span.end, end);
  if (node.kind == Data::Kind::mapping) children = settle_keys(std::move(children), mistakes_);
  node.children = std::make_shared<std::vector<Data>>(std::move(children));
  return attach(std::move(node));
}

const Data& DataBuilder::add_scalar(Data scalar) {
  count_.add(1, scalar.span);
  scalar.weight += static_cast<std::int64_t>(scalar.text.size() / bytes_per_node);
  return attach(std::move(scalar));
}

void DataBuilder::add_alias(const Data& original, const Span& alias) {
  check_nesting(open_.size() + static_cast<std::size_t>(original.height), alias);
  count_.add(original.weight, alias);
  attach(original);
}

bool DataBuilder::expects_key() const {
  return !open_.empty() && open_.back().node.kind == Data::Kind::mapping && open_.back().children.size() % 2 == 0;
}

bool DataBuilder::expects_value() const {
  return !open_.empty() && open_.back().node.kind == Data::Kind::mapping && !expects_key();
}

const Data& DataBuilder::attach(Data node) {
  if (open_.empty()) return root_ = std::move(node);
  Open& parent = open_.back();
  parent.node.weight += node.weight;
  parent.node.height = std::max(parent.node.height, node.height + 1);
  return parent.children.emplace_back(std::move(node));
}

}  // namespace gridrule
