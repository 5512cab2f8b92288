// A file before it is known to be text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace gridrule {

constexpr std::uint64_t max_file_bytes = 1 << 30;    // A file is held whole, and more than once.
constexpr std::uint64_t max_stream_bytes = 1 << 28;  // A pipe or a device shows its size only by being read.

// Both throw InputError if it cannot be read, or is too large. A snapshot grows with its world, so it may be allowed
// more.
std::string read_bytes(const std::filesystem::path& path, std::uint64_t max_snapshot_bytes = 0);
std::string read_standard_input(std::uint64_t max_snapshot_bytes = 0);

// How many of the first bytes are ASCII, and not 0.
std::size_t plain_ascii_length(std::string_view bytes);

}  // namespace gridrule
