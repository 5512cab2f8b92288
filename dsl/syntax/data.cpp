#include "dsl/syntax/data.hpp"

#include <algorithm>
#include <iterator>

namespace gridrule {

std::span<const Data> Data::items() const { return children ? std::span(*children) : std::span<const Data>(); }

std::vector<Data::Entry> Data::entries() const {
  std::vector<Entry> entries;
  if (kind != Kind::mapping) return entries;
  entries.reserve(children->size() / 2);
  for (std::size_t i = 0; i < children->size(); i += 2) entries.push_back({(*children)[i], (*children)[i + 1]});
  return entries;
}

const Data* Data::find(std::string_view key) const {
  for (const Entry& entry : entries()) {
    if (entry.key.text == key) return &entry.value;
  }
  return nullptr;
}

Span Data::span_of(std::size_t begin, std::size_t end) const {
  const auto in_source = [&](std::size_t at) {
    const auto after = std::ranges::upper_bound(origins, at, {}, &Origin::in_text);
    const Origin origin = after == origins.begin() ? Origin{0, span.begin} : *std::prev(after);
    return std::min(origin.in_source + (at - origin.in_text), span.end);
  };
  return {span.source, in_source(begin), std::max(in_source(begin), in_source(end))};
}

Data whole_text(const SourcePtr& source) {
  return {.kind = Data::Kind::text,
          .style = Data::Style::block,
          .span = {source, 0, source->text.size()},
          .text = source->text};
}

std::string_view written(const Span& span) {
  return std::string_view(span.source->text).substr(span.begin, span.end - span.begin);
}

}  // namespace gridrule
