// From what a user names on the command line to a checked program.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "dsl/document/document.hpp"
#include "dsl/ir/program.hpp"

namespace gridrule {

// Everything here throws InputError.

// `world` is a world or pattern file, "-" for standard input, a bundled example's name, or a share code. A file may
// hold a code too.
document::Document read_world(const std::string& world);
// Without a folder, it may name only bundled libraries.
document::Document read_world(const SourcePtr& source, const std::optional<std::filesystem::path>& folder = {});

// Whether a file of that name and text is read as a pattern.
bool is_pattern(const std::string& name, std::string_view text);

// Half of the memory that the process may use.
std::uint64_t default_max_memory();

// Each as its flag spells it.
struct Overrides {
  std::vector<std::string> params;   // "NAME=VALUE"
  std::optional<std::string> size;   // "WxH"
  std::optional<std::string> edges;  // "wrap", "wrap,wall"
  std::optional<std::string> start;  // A map's or pattern's file. A snapshot then begins anew.
  // For a pattern file:
  std::optional<std::string> rule;
  std::optional<std::string> rules_dir;
  std::optional<std::uint64_t> max_memory;
};
void apply(const Overrides& overrides, document::Document& document);
// As `read_world` and then `apply`; but for a pattern, the overrides also choose its rule and its place.
document::Document read_world(const std::string& world, const Overrides& overrides);
void set_param(document::Document& document, const document::Binding& setting);

// Of a run whose length neither the file nor the user gives.
constexpr std::int64_t default_steps = 100;

using ProgramPtr = std::shared_ptr<const ir::Program>;
ProgramPtr compile(const document::Document& document);

// A whole number from `least` to `most`, written as 1000000 or 1e6. `what` begins the message.
std::int64_t read_whole_number(const Span& text, const std::string& what, std::int64_t least, std::int64_t most);
// The whole of a flag's value, so that messages can point into it.
Span flag_text(std::string flag, const std::string& value);

}  // namespace gridrule
