#include "runtime/terminal/input.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdio>
#include <optional>
#include <utility>

#include "dsl/source/character.hpp"
#include "dsl/source/key_names.hpp"

namespace gridrule::terminal {
namespace {

constexpr char escape = '\x1b';

struct Parsed {
  std::size_t length = 0;  // 0 if more is to come.
  std::optional<Input> input;
};

std::optional<Input> named(const auto& names, std::string_view bytes) {
  const auto found = std::ranges::find(names, bytes, &KeyName::first);
  return found != names.end() ? std::optional(Input{.key = std::string(found->second)}) : std::nullopt;
}

// Columns and rows count from 1.
std::optional<Input> mouse(int button, int column, int row, bool released) {
  constexpr int modifier_keys = 4 | 8 | 16;
  const auto input = [&](Input::Kind kind) { return Input{.kind = kind, .place = {column - 1, row - 1}}; };
  button &= ~modifier_keys;
  if (released) return button == 0 ? std::optional(input(Input::Kind::release)) : std::nullopt;
  switch (button) {
    case 0: return input(Input::Kind::press);
    case 2: return input(Input::Kind::right_press);
    case 3: return input(Input::Kind::release);
    case 32: return input(Input::Kind::drag);
    case 64: return input(Input::Kind::wheel_up);
    case 65: return input(Input::Kind::wheel_down);
    default: return std::nullopt;
  }
}

Parsed sequence(std::string_view bytes) {
  // Older terminals report the mouse in three raw bytes, which must not be taken for keys.
  if (bytes.starts_with("\x1b[M")) {
    const auto number = [&](std::size_t at) { return static_cast<unsigned char>(bytes[at]) - ' '; };
    return bytes.size() < 6 ? Parsed{} : Parsed{6, mouse(number(3), number(4), number(5), false)};
  }
  const auto last = std::ranges::find_if(bytes.substr(2), [](char byte) { return byte < ' ' || byte >= '@'; });
  if (last == bytes.end()) return {};
  const std::string body(bytes.begin() + 2, last + 1);
  int button = 0;
  int column = 0;
  int row = 0;
  const bool is_mouse = std::sscanf(body.c_str(), "<%5d;%5d;%5d", &button, &column, &row) == 3;
  return {body.size() + 2, is_mouse ? mouse(button, column, row, body.ends_with('m')) : named(keys_by_sequence, body)};
}

Parsed plain_key(std::string_view bytes) {
  if (const auto key = named(keys_by_byte, bytes.substr(0, 1))) return {1, key};
  if (bytes[0] >= 1 && bytes[0] <= 26)
    return {1, Input{.key = std::string("ctrl-") + static_cast<char>('a' + bytes[0] - 1)}};
  // The first byte of a UTF-8 character has as many leading ones as the character has bytes.
  if (std::countl_one(static_cast<unsigned char>(bytes[0])) > std::ssize(bytes) && bytes[0] != '\xff') return {};
  const Character character = first_character(bytes);
  if (!character.valid || is_control(character.code)) return {character.length};
  return {character.length, Input{.key = std::string(bytes.substr(0, character.length))}};
}

Parsed first_input(std::string_view bytes) {
  if (bytes[0] != escape) return plain_key(bytes);
  if (bytes.size() == 1) return {};
  if (bytes[1] == '[' || bytes[1] == 'O') return sequence(bytes);
  if (bytes[1] >= 'a' && bytes[1] <= 'z') return {2, Input{.key = std::string("alt-") + bytes[1]}};
  return plain_key(bytes);
}

}  // namespace

std::vector<Input> InputReader::read(std::string_view bytes) {
  held_ += bytes;
  std::vector<Input> inputs;
  std::string_view rest = held_;
  while (!rest.empty()) {
    const Parsed parsed = first_input(rest);
    if (parsed.length == 0) break;
    if (parsed.input) inputs.push_back(*parsed.input);
    rest.remove_prefix(parsed.length);
  }
  held_.erase(0, held_.size() - rest.size());
  return inputs;
}

std::vector<Input> InputReader::after_silence() {
  if (std::exchange(held_, {}) != "\x1b") return {};
  return {{.key = "escape"}};
}

}  // namespace gridrule::terminal
