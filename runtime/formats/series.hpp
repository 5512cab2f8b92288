// Runs of numbers as bytes that pack well. docs/sharing.md describes them.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "dsl/document/packing.hpp"
#include "dsl/ir/function.hpp"

namespace gridrule::formats {

using ir::Word;

void write_word(document::Packer& packer, Word word);
Word read_word(document::Unpacker& unpacker);

// Reals that are all whole are written as whole numbers. It leaves the words changed.
void write_series(document::Packer& packer, std::span<Word> words, ir::Type type = ir::Type::whole);
// Fills `words`, and gives their type.
ir::Type read_series(document::Unpacker& unpacker, std::span<Word> words);
// The same, where anything but whole numbers from 0 to below `end` is damage.
void read_indices(document::Unpacker& unpacker, std::span<Word> words, Word end);

}  // namespace gridrule::formats
