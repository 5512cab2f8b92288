// The text that users write, and places in it.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace gridrule {

struct Source {
  std::string name;  // As messages show it.
  std::string text;  // Valid UTF-8 with "\n" line ends and no byte order mark.
};
using SourcePtr = std::shared_ptr<const Source>;

// Both throw InputError when the bytes are unreadable or are not text.
SourcePtr make_source(std::string name, std::string_view bytes);
SourcePtr read_source(const std::filesystem::path& path);

// Bytes [begin, end) of a source's text. Without a source it is nowhere.
struct Span {
  SourcePtr source;
  std::size_t begin = 0;
  std::size_t end = 0;
};

// Counted from 1; a column is one character as a person sees it.
struct Position {
  int line = 0;
  int column = 0;
};
Position position_of(const Span& span);

}  // namespace gridrule
