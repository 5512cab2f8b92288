// The keys that events name by a word, each with what a terminal sends for it.
#pragma once

#include <array>
#include <string_view>
#include <utility>

namespace gridrule {

// What follows "ESC [" or "ESC O", or the byte itself.
using KeyName = std::pair<std::string_view, std::string_view>;
constexpr auto keys_by_sequence = std::to_array<KeyName>({
    {"A", "up"},
    {"B", "down"},
    {"C", "right"},
    {"D", "left"},
    {"H", "home"},
    {"1~", "home"},
    {"F", "end"},
    {"4~", "end"},
    {"2~", "insert"},
    {"3~", "delete"},
    {"5~", "page-up"},
    {"6~", "page-down"},
});
constexpr auto keys_by_byte = std::to_array<KeyName>({
    {" ", "space"},
    {"\r", "enter"},
    {"\n", "enter"},
    {"\t", "tab"},
    {"\x7f", "backspace"},
    {"\b", "backspace"},
    {"\x1b", "escape"},
});

}  // namespace gridrule
