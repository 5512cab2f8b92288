// What a JSON or YAML file holds, with every node's place.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dsl/source/source.hpp"

namespace gridrule {

// From here to the next origin, a scalar's text and its source advance together.
struct Origin {
  std::size_t in_text = 0;
  std::size_t in_source = 0;
};

struct Data {
  // `missing` is a place where YAML found nothing at all; `null` is written out.
  enum class Kind : std::uint8_t { missing, null, truth, number, text, list, mapping };
  // A list or mapping in brackets is plain.
  enum class Style : std::uint8_t { plain, quoted, block };

  struct Entry {
    const Data& key;  // Always a scalar.
    const Data& value;
  };

  Kind kind = Kind::missing;
  Style style = Style::plain;
  int height = 0;           // Lists and mappings on the longest way down.
  std::int64_t weight = 1;  // The nodes that an alias of it counts as.
  Span span;
  double number = 0;            // Of a number; 1 or 0 for a truth value.
  std::string text;             // Of every scalar: a number's is as written.
  std::vector<Origin> origins;  // Empty when the text stands unchanged at the start of the span.
  // Shared, so that an alias costs nothing until it is read. A mapping's keys and values alternate.
  std::shared_ptr<const std::vector<Data>> children;

  [[nodiscard]] bool is_scalar() const { return kind != Kind::list && kind != Kind::mapping; }
  [[nodiscard]] bool is_nothing() const { return kind == Kind::missing || kind == Kind::null; }
  [[nodiscard]] bool is_unquoted_text() const { return kind == Kind::text && style == Style::plain; }

  [[nodiscard]] std::span<const Data> items() const;
  // Empty unless it is a mapping.
  [[nodiscard]] std::vector<Entry> entries() const;
  [[nodiscard]] const Data* find(std::string_view key) const;
  // Where bytes [begin, end) of the text were written.
  [[nodiscard]] Span span_of(std::size_t begin, std::size_t end) const;
};

// All of a source, as one text.
Data whole_text(const SourcePtr& source);
// The source's bytes in a span.
std::string_view written(const Span& span);

}  // namespace gridrule
