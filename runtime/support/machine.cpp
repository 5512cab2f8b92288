#include "runtime/support/machine.hpp"

#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "runtime/support/cgroup.hpp"
#include "runtime/support/launcher.hpp"

namespace gridrule::support {
namespace {

// A usual stack, and the arena that malloc reserves for a thread.
constexpr std::uint64_t address_space_of_a_thread = std::uint64_t{8 + 64} << 20;

const CgroupLimits& own_cgroup_limits() {
  static const CgroupLimits limits = read_cgroup_limits("/");
  return limits;
}

std::uint64_t address_space() {
  rlimit all{RLIM_INFINITY};
  rlimit data{RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &all);
  getrlimit(RLIMIT_DATA, &data);
  return std::min(all.rlim_cur, data.rlim_cur);
}

}  // namespace

std::uint64_t usable_memory() {
  const double physical = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGE_SIZE));
  const double share = std::min(physical, own_cgroup_limits().bytes) / static_cast<double>(tasks_on_this_node());
  return std::min(static_cast<std::uint64_t>(share), address_space());
}

int usable_cores() {
  std::array<cpu_set_t, 8> mask{};  // For 8,192 cores, the most that Linux is built for.
  sched_getaffinity(0, sizeof mask, mask.data());
  const double cores = std::min<double>(CPU_COUNT_S(sizeof mask, mask.data()), std::ceil(own_cgroup_limits().cores));
  return std::max(static_cast<int>(cores), 1);
}

int threads_that_fit(int wanted) {
  return static_cast<int>(std::min<std::uint64_t>(wanted, 1 + address_space() / 4 / address_space_of_a_thread));
}

bool allows_machine_code() {
  static const bool allowed = [] {
    void* page = mmap(nullptr, 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (page == MAP_FAILED) return false;
    const bool runs = mprotect(page, 1, PROT_READ | PROT_EXEC) == 0;
    munmap(page, 1);
    return runs;
  }();
  return allowed;
}

}  // namespace gridrule::support
