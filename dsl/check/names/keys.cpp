#include "dsl/check/names/keys.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "dsl/source/key_names.hpp"
#include "dsl/source/text.hpp"

namespace gridrule::check {
namespace {

// What key caps and browsers call them.
constexpr auto other_names = std::to_array<KeyName>({
    {"return", "enter"},
    {"esc", "escape"},
    {"spacebar", "space"},
    {"del", "delete"},
    {"ins", "insert"},
    {"pgup", "page-up"},
    {"pgdn", "page-down"},
});

std::vector<std::string> key_names() {
  std::vector<std::string> names;
  names.reserve(keys_by_byte.size() + keys_by_sequence.size());
  for (const KeyName& key : keys_by_byte) names.emplace_back(key.second);
  for (const KeyName& key : keys_by_sequence) names.emplace_back(key.second);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

bool can_be_pressed(const std::string& key) {
  if (split_glyphs(key).size() == 1 || std::ranges::count(key_names(), key) > 0) return true;
  const std::string held = key.substr(0, key.size() - 1);
  return (held == "ctrl-" || held == "alt-") && key.back() >= 'a' && key.back() <= 'z';
}

std::optional<std::string> key_meant(const std::string& written) {
  constexpr std::string_view arrow = "arrow";
  std::string key = lower_case(written);
  std::ranges::replace(key, '+', '-');
  if (const std::size_t at = key.find(arrow); at != std::string::npos) key.erase(at, arrow.size());
  for (const auto& [other, name] : other_names) {
    if (other == key) return std::string(name);
  }
  return can_be_pressed(key) ? key : closest(key, key_names());
}

}  // namespace

void warn_of_unknown_key(const document::Name& event, Diagnostics& diagnostics) {
  constexpr std::string_view prefix = "key ";
  if (!event.text.starts_with(prefix)) return;
  const std::string key = event.text.substr(prefix.size());
  if (can_be_pressed(key)) return;
  const std::optional<std::string> meant = key_meant(key);
  diagnostics.warn(event.span, fmt::format("no key is called {}, so pressing one never fires this", in_quotes(key)),
                   meant ? fmt::format("did you mean 'key {}'?", *meant)
                         : fmt::format("write one character, or one of {}", fmt::join(key_names(), ", ")));
}

}  // namespace gridrule::check
