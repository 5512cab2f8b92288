// Reads and writes one vector's width of a plane's rows, whatever the grid's width and edges.
#pragma once

#include "dsl/ir/program.hpp"
#include "runtime/codegen/llvm/emitter.hpp"

namespace gridrule::native {

// Wrapped edges are handled here, so the margin is read only past a wall.
class Strip {
 public:
  static constexpr Word word_bits = 64;
  static constexpr Word word_bytes = 8;

  // Some cells of a row, and the words on either side of them.
  struct Cells {
    llvm::Value* before = nullptr;
    llvm::Value* middle = nullptr;
    llvm::Value* after = nullptr;
  };

  static Word words_in_row(const ir::Grid& grid) { return (grid.width + word_bits - 1) / word_bits; }

  // The vector begins at word `first` of each row, and ends within it.
  Strip(Emitter& emit, const ir::Grid& grid, llvm::FixedVectorType* type, llvm::Value* first);

  // `row` is the address of the row's first word.
  Cells load(llvm::Value* row);
  void store(llvm::Value* row, llvm::Value* bits, bool past_caches);
  // Set for the cells between the side walls.
  Cells inside();
  // For each cell, the bit of the one `dx` to its right.
  llvm::Value* shifted(const Cells& cells, int dx);
  // Clears the bits past the row's end.
  llvm::Value* trimmed(llvm::Value* bits) { return spare_bits_ == 0 ? bits : emit_->CreateAnd(bits, on_grid_); }

 private:
  llvm::Value* address(llvm::Value* row, llvm::Value* index);
  llvm::Value* word(llvm::Value* row, llvm::Value* index);
  llvm::Value* wrapped_word(llvm::Value* row, Word index);
  llvm::Value* spread(llvm::Value* word) { return emit_->CreateVectorSplat(lanes_, word); }

  Emitter& emit_;
  const ir::Grid& grid_;
  llvm::FixedVectorType* type_;
  int lanes_;
  Word words_;
  Word spare_bits_;  // In the row's last word.
  llvm::Value* first_;
  llvm::Value* before_;  // The indices of the words on either side.
  llvm::Value* after_;
  llvm::Value* is_first_;
  llvm::Value* is_last_;
  llvm::Value* precedes_last_word_;
  llvm::Value* on_grid_;
};

}  // namespace gridrule::native
