// What each register of a function being built was computed from, so that nothing is computed twice.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "dsl/ir/function.hpp"
#include "dsl/ir/random.hpp"

namespace gridrule::ir {

struct Computation {
  Op op = Op::call;
  std::array<Reg, 3> operands{Reg::none, Reg::none, Reg::none};
  Word immediate = 0;
  int world_changes = 0;  // Before a load.

  bool operator==(const Computation&) const = default;
};

// Checking a large world is mostly lookups here, so it is one flat hash table, with the keys kept by register.
class Computations {
 public:
  // Null if the register was not made by that operation.
  [[nodiscard]] const Computation* of(Reg reg, Op op) const {
    const auto index = static_cast<std::size_t>(reg);
    return index < by_register_.size() && by_register_[index].op == op ? &by_register_[index] : nullptr;
  }

  // The register that last held it, or Reg::none.
  [[nodiscard]] Reg find(const Computation& computation) const { return table_[place_of(computation)]; }

  void add(Reg reg, const Computation& computation) {
    by_register_.resize(static_cast<std::size_t>(reg) + 1);
    by_register_.back() = computation;
    Reg& entry = table_[place_of(computation)];
    if (std::exchange(entry, reg) != Reg::none || ++used_ * 2 < table_.size()) return;
    for (const Reg known : std::exchange(table_, std::vector<Reg>(table_.size() * 4, Reg::none))) {
      if (known != Reg::none) table_[place_of(by_register_[static_cast<std::size_t>(known)])] = known;
    }
  }

  void forget() {
    table_.assign(64, Reg::none);
    used_ = 0;
  }

 private:
  [[nodiscard]] std::size_t place_of(const Computation& computation) const {
    std::uint64_t hash =
        static_cast<std::uint64_t>(computation.op) + 64 * static_cast<std::uint64_t>(computation.immediate);
    for (const Reg operand : computation.operands) hash = hash * key_stride + static_cast<std::uint64_t>(operand);
    std::size_t place = scramble(hash * key_stride + computation.world_changes);
    for (;; ++place) {
      place &= table_.size() - 1;
      if (table_[place] == Reg::none || by_register_[static_cast<std::size_t>(table_[place])] == computation)
        return place;
    }
  }

  std::vector<Computation> by_register_;
  std::vector<Reg> table_ = std::vector<Reg>(64, Reg::none);
  std::size_t used_ = 0;
};

}  // namespace gridrule::ir
