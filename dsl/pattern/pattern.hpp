// Pattern files: RLE, plaintext, Life 1.05 and 1.06, macrocell and MCell. Everything here throws InputError.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dsl/pattern/quadtree.hpp"
#include "dsl/source/diagnostic.hpp"

namespace gridrule {

// A placement's `at` is a double, which must hold any cell's position exactly.
constexpr std::int64_t max_pattern_position = std::int64_t{1} << 52;

enum class PatternFormat : std::uint8_t { rle, cells, life, macrocell, mcell };

struct Pattern {
  // A bounded grid that is given apart from the rule.
  struct Board {
    std::int64_t width = 0;
    std::int64_t height = 0;
    bool wraps = false;
  };

  PatternFormat format = PatternFormat::rle;
  Quadtree cells{1};               // Of states, at Golly's coordinates.
  Box bounds;                      // Around the cells that are not 0.
  Box frame;                       // With the dead cells that the file draws or declares around them.
  Box declared;                    // What a header claims, which may be wrong.
  bool positioned = false;         // The file gives coordinates. If not, the frame begins at (0, 0).
  std::map<int, Span> first_uses;  // Of each state above 0.

  std::optional<Span> rule;
  std::optional<Span> rule_file;  // The text of a .rule file, after the cells.
  std::optional<Board> board;
  std::int64_t generation = 0;
  std::string name;
  std::vector<std::string> comments;
  std::vector<Diagnostic> warnings;
};

// All of a file, or a value in a world file.
struct PatternText {
  std::string_view text;
  std::function<Span(std::size_t begin, std::size_t end)> locate;
};

Pattern read_pattern(const PatternText& given, PatternFormat format, std::uint64_t max_memory);
// In the format that its text shows, else the one that its name does, else as RLE.
Pattern read_pattern(const SourcePtr& source, std::uint64_t max_memory);

// By the ending, which ".gz" may follow.
std::optional<PatternFormat> format_by_name(std::string_view name);
// By the first lines. No world file looks like a pattern.
std::optional<PatternFormat> format_by_text(std::string_view text);

// Gives each state above 0 another such.
void renumber_states(Pattern& pattern, const std::function<int(int)>& renumber);

// Says what a file is, if its name or its first bytes show it to be a script, a picture, a rule or the like.
void refuse_other_files(const std::string& name, std::string_view bytes);
// The bytes themselves, unless they are gzipped.
std::string unzipped(const std::string& name, std::string bytes, std::uint64_t max_memory);
// Bytes that are not UTF-8 are taken as Latin-1, in which old files have their comments. A web page's spaces are made
// plain.
SourcePtr golly_source(std::string name, std::string bytes);
// The same, after `refuse_other_files`.
SourcePtr pattern_source(std::string name, std::string bytes);
// From a file's bytes, gzipped or not.
Pattern read_pattern_file(const std::string& name, std::string bytes, std::uint64_t max_memory);

}  // namespace gridrule
