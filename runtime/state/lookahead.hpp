// Asks for the memory that a later turn will read. In a shuffled order, the processor cannot guess it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "runtime/state/storage.hpp"

namespace gridrule {

class Lookahead {
 public:
  static constexpr std::size_t turns = 8;

  // It does nothing where the columns stay in the cache by themselves.
  Lookahead(const ir::Program& program, const Storage& storage, const ir::Function& turn, ir::LayerId layer,
            Word slots);

  [[nodiscard]] bool is_needed() const { return !cells_.empty() || !slots_.empty(); }
  void fetch_cell(Word x, Word y) const { fetch(cells_, x + y * stride_); }
  void fetch_slot(Word slot) const { fetch(slots_, slot); }

 private:
  // A number, since a crowd's column may move, after which this only fetches in vain.
  struct Origin {
    std::uintptr_t address = 0;
    Word element_size = 0;
  };

  static void fetch(const std::vector<Origin>& origins, Word index) {
    for (const auto& [address, element_size] : origins)
      __builtin_prefetch(reinterpret_cast<const void*>(
          address + static_cast<std::uintptr_t>(index * element_size)));  // NOLINT(performance-no-int-to-ptr)
  }

  Word stride_;
  std::vector<Origin> cells_;
  std::vector<Origin> slots_;
};

}  // namespace gridrule
