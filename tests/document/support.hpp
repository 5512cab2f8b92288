// Short ways to read a world, and to see why one is refused.
#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <string>
#include <vector>

#include "dsl/document/read.hpp"
#include "dsl/syntax/data.hpp"
#include "tests/support/catch.hpp"

namespace gridrule::testing {

inline std::vector<std::string> operators() {
  return {"+", "and", "become", "count", "die", "moore", "offset", "set", "width", "basic.Field", "basic.Value"};
}

inline document::Document read_text(const std::string& text) {
  return document::read(make_source("world.yaml", text), {operators()});
}

inline document::Document read_path(const std::filesystem::path& path) {
  return document::read(read_source(path), {operators(), path.parent_path()});
}

// Every message, rendered; empty if `work` is not refused.
template <class Work>
std::string refusal(Work work) {
  try {
    work();
  } catch (const InputError& error) {
    return error.what();
  }
  return {};
}

inline std::string refusal_of(const std::string& text) {
  return refusal([&] { read_text(text); });
}

inline bool mentions(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

inline std::string place(const Span& span) {
  const Position position = position_of(span);
  return std::to_string(position.line) + ":" + std::to_string(position.column);
}

inline std::string repeat(const std::string& text, std::int64_t times) {
  std::string repeated;
  for (std::int64_t i = 0; i < times; ++i) repeated += text;
  return repeated;
}

using Texts = std::vector<std::string>;

inline Texts rows_of(const document::Map& map) {
  Texts rows;
  for (const document::MapRow& row : map.rows) rows.push_back(row.text);
  return rows;
}

template <class Entry>
Texts names_of(const std::vector<Entry>& entries) {
  Texts names;
  for (const Entry& entry : entries) names.push_back(entry.name.text);
  return names;
}

class TemporaryFolder {
 public:
  TemporaryFolder() { std::filesystem::create_directory(path_); }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

  void write(const std::string& name, const std::string& bytes) const {
    std::filesystem::create_directories((path_ / name).parent_path());
    std::ofstream(path_ / name, std::ios::binary) << bytes;
  }

 private:
  std::filesystem::path path_ =
      std::filesystem::temp_directory_path() / ("gridrule-document-" + std::to_string(std::random_device()()));
};

}  // namespace gridrule::testing
