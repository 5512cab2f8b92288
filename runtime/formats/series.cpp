#include "runtime/formats/series.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace gridrule::formats {
namespace {

using Bits = std::uint64_t;
constexpr int word_bits = 64;
// A shorter run of bytes would not repay a table of its own.
constexpr std::size_t least_block = 4096;

bool is_small_whole(Word word) {
  const double real = ir::real_of(word);
  return std::abs(real) < 0x1p53 && ir::word_of(static_cast<double>(static_cast<Word>(real))) == word;
}

void write_bytes(document::Packer& packer, const std::string& bytes) {
  packer.write(bytes);
  if (bytes.size() >= least_block) packer.end_block();
}

}  // namespace

void write_word(document::Packer& packer, Word word) {
  std::string bytes;
  for (int shift = 0; shift < word_bits; shift += 8) bytes += static_cast<char>(word >> shift);
  packer.write(bytes);
}

Word read_word(document::Unpacker& unpacker) {
  Bits word = 0;
  for (const unsigned char byte : unpacker.read(sizeof word)) word = std::rotr(word | byte, 8);
  return static_cast<Word>(word);
}

void write_series(document::Packer& packer, std::span<Word> words, ir::Type type) {
  if (words.empty()) return;
  if (type == ir::Type::real && std::ranges::all_of(words, is_small_whole)) {
    type = ir::Type::whole;
    for (Word& word : words) word = static_cast<Word>(ir::real_of(word));
  }
  Word least = words[0];
  for (const Word word : words) least = std::min(least, word);
  Bits used = 0;
  for (Word& word : words) used |= word = static_cast<Word>(static_cast<Bits>(word) - least);
  const int bits = used <= 1 ? static_cast<int>(used) : static_cast<int>(std::bit_width(used) + 7) / 8 * 8;
  packer.write(std::string{static_cast<char>(type == ir::Type::real ? 1 : 0), static_cast<char>(bits)});
  write_word(packer, least);

  std::string bytes(bits == 1 ? (words.size() + 7) / 8 : words.size(), '\0');
  if (bits == 1) {
    for (std::size_t at = 0; at < words.size(); at += 8) {
      Word byte = 0;
      for (std::size_t i = std::min(at + 8, words.size()); i > at; --i) byte = byte * 2 + words[i - 1];
      bytes[at / 8] = static_cast<char>(byte);
    }
    write_bytes(packer, bytes);
  }
  for (int shift = 0; shift + 8 <= bits; shift += 8) {
    std::ranges::transform(words, bytes.begin(), [shift](Word word) { return static_cast<char>(word >> shift); });
    write_bytes(packer, bytes);
  }
}

ir::Type read_series(document::Unpacker& unpacker, std::span<Word> words) {
  if (words.empty()) return ir::Type::whole;
  const int type = static_cast<unsigned char>(unpacker.read(1)[0]);
  const int bits = static_cast<unsigned char>(unpacker.read(1)[0]);
  if (type > 1 || bits > word_bits || (bits > 1 && bits % 8 != 0)) unpacker.refuse_damage();
  std::ranges::fill(words, read_word(unpacker));
  const auto add = [words](std::size_t i, Bits amount) { words[i] = static_cast<Word>(words[i] + amount); };
  if (bits == 1) {
    const std::string_view bytes = unpacker.read((words.size() + 7) / 8);
    for (std::size_t i = 0; i < words.size(); ++i) add(i, static_cast<Bits>(bytes[i / 8]) >> i % 8 & 1);
  }
  for (int shift = 0; shift + 8 <= bits; shift += 8) {
    const std::string_view bytes = unpacker.read(words.size());
    for (std::size_t i = 0; i < words.size(); ++i) add(i, (static_cast<Bits>(bytes[i]) & 0xff) << shift);
  }
  return type == 1 ? ir::Type::real : ir::Type::whole;
}

void read_indices(document::Unpacker& unpacker, std::span<Word> words, Word end) {
  const auto is_index = [end](Word word) { return word >= 0 && word < end; };
  if (read_series(unpacker, words) != ir::Type::whole || !std::ranges::all_of(words, is_index))
    unpacker.refuse_damage();
}

}  // namespace gridrule::formats
