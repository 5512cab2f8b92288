#include "runtime/state/memory_hints.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

#include <memory>

namespace gridrule {

void ask_for_huge_pages([[maybe_unused]] void* address, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
  constexpr std::size_t huge_page = 2 << 20;
  if (bytes >= 3 * huge_page && std::align(huge_page, huge_page, address, bytes) != nullptr)
    madvise(address, bytes - bytes % huge_page, MADV_HUGEPAGE);
#endif
}

}  // namespace gridrule
