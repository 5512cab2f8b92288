// The memory that a run may use, checked before it is allocated.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <new>
#include <string>

#include "dsl/pattern/box.hpp"

namespace gridrule {

class Budget {
 public:
  explicit Budget(std::uint64_t limit) : limit_(limit) {}

  [[nodiscard]] bool allows(std::uint64_t bytes) const { return bytes <= left(); }
  // Gives false, and takes nothing, when that would pass the limit.
  [[nodiscard]] bool take(std::uint64_t bytes) {
    if (!allows(bytes)) return false;
    used_ += bytes;
    return true;
  }
  // As `take`, but for any thread.
  bool exchange(std::uint64_t given_back, std::uint64_t taken) {
    if ((used_ += taken - given_back) <= limit_ || taken <= given_back) return true;
    used_ -= taken - given_back;
    return false;
  }

  [[nodiscard]] std::uint64_t limit() const { return limit_; }
  [[nodiscard]] std::uint64_t left() const { return limit_ - std::min(used_.load(), limit_); }

 private:
  std::uint64_t limit_;
  std::atomic<std::uint64_t> used_ = 0;
};

// Throws std::bad_alloc unless the budget allows so many bytes more.
inline void require_room(const Budget& budget, Count bytes) {
  if (bytes > budget.limit() || !budget.allows(static_cast<std::uint64_t>(bytes))) throw std::bad_alloc();
}

// The same, but it takes them.
inline void take_room(Budget& budget, std::uint64_t bytes) {
  if (!budget.take(bytes)) throw std::bad_alloc();
}

// "1.5 GB"
std::string size_text(std::uint64_t bytes);

}  // namespace gridrule
