// From a pattern file's bytes to its text.
#include <fmt/format.h>

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <limits>
#include <memory>
#include <new>
#include <utility>

#include "dsl/pattern/pattern.hpp"
#include "dsl/pattern/reading.hpp"
#include "dsl/source/bytes.hpp"
#include "dsl/source/character.hpp"

namespace gridrule {
namespace {

constexpr std::string_view gzip_mark = "\x1f\x8b";
constexpr std::uint64_t most_expansion = 1032;  // Of the deflate format.

// A gzip file may be several, one after another.
void inflate_all(const std::string& name, std::string_view bytes, const std::function<void(std::string_view)>& take) {
  constexpr int gzip_window = 16 + MAX_WBITS;
  z_stream stream{};
  if (inflateInit2(&stream, gzip_window) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> ending(&stream, inflateEnd);
  std::string piece(std::size_t{1} << 16, '\0');
  for (int status = Z_OK; status != Z_STREAM_END || bytes.starts_with(gzip_mark);) {
    if (status == Z_STREAM_END) inflateReset(&stream);
    const auto offered = static_cast<uInt>(std::min<std::size_t>(bytes.size(), std::numeric_limits<uInt>::max()));
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = offered;
    stream.next_out = reinterpret_cast<Bytef*>(piece.data());
    stream.avail_out = static_cast<uInt>(piece.size());
    status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END) {
      refuse({}, fmt::format("the gzip file '{}' is {}", name, status == Z_BUF_ERROR ? "cut short" : "damaged"),
             "get a whole copy");
    }
    bytes.remove_prefix(offered - stream.avail_in);
    take(std::string_view(piece).substr(0, piece.size() - stream.avail_out));
  }
}

std::string with_latin1_recoded(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    const Character character = first_character(bytes);
    const std::size_t length = std::max(plain_ascii_length(bytes), character.length);
    text += character.valid ? std::string(bytes.substr(0, length)) : to_utf8(character.code);
    bytes.remove_prefix(length);
  }
  return text;
}

}  // namespace

std::string unzipped(const std::string& name, std::string bytes, std::uint64_t max_memory) {
  if (!bytes.starts_with(gzip_mark)) return bytes;
  // The text is held twice, beside the cells that it gives.
  const std::uint64_t allowed = max_memory / 3;
  std::uint64_t size = 0;
  const auto measure = [&](std::string_view piece) {
    size += piece.size();
    if (size > allowed)
      refuse({}, fmt::format("unpacking '{}' needs more memory than the limit", name), "raise --max-memory",
             DiagnosticCode::memory_limit);
  };
  if (bytes.size() > allowed / most_expansion) inflate_all(name, bytes, measure);
  std::string text;
  text.reserve(size);
  inflate_all(name, bytes, [&](std::string_view piece) { text += piece; });
  return text;
}

SourcePtr golly_source(std::string name, std::string bytes) {
  // A soup's megabytes are worth not copying.
  if (plain_ascii_length(bytes) == bytes.size() && bytes.find('\r') == std::string::npos)
    return std::make_shared<const Source>(Source{std::move(name), std::move(bytes)});
  const bool is_utf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  const SourcePtr source = make_source(name, is_utf16 ? bytes : with_latin1_recoded(bytes));
  return make_source(std::move(name), pattern::with_plain_spaces(source->text, false));
}

SourcePtr pattern_source(std::string name, std::string bytes) {
  refuse_other_files(name, bytes);
  return golly_source(std::move(name), std::move(bytes));
}

Pattern read_pattern_file(const std::string& name, std::string bytes, std::uint64_t max_memory) {
  const SourcePtr source = pattern_source(name, unzipped(name, std::move(bytes), max_memory));
  return read_pattern(source, max_memory);
}

}  // namespace gridrule
