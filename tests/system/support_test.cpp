// What is read from the system, on mock folders and variables; and the threads that share a step.
#include <atomic>
#include <cmath>
#include <cstdlib>
#include <map>
#include <stdexcept>
#include <vector>

#include "runtime/support/cgroup.hpp"
#include "runtime/support/launcher.hpp"
#include "runtime/support/machine.hpp"
#include "runtime/support/thread_pool.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"

namespace gridrule::support {
namespace {

using Texts = std::map<std::string, std::string>;

CgroupLimits limits_of(const Texts& files) {
  const testing::Scratch root;
  for (const auto& [name, text] : files) {
    std::filesystem::create_directories((root.path() / name).parent_path());
    std::ofstream(root.path() / name) << text << '\n';
  }
  return read_cgroup_limits(root.path());
}

template <class Result>
Result with_variables(const Texts& variables, Result (*ask)()) {
  for (const auto& [name, value] : variables) setenv(name.c_str(), value.c_str(), 1);
  const Result result = ask();
  for (const auto& [name, value] : variables) unsetenv(name.c_str());
  return result;
}

TEST_CASE("a group of version 2 has the least of its own and its parents' limits") {
  Texts files{{"proc/self/cgroup", "0::/slurm/job:7/task"},
              {"proc/self/mountinfo",
               "22 1 8:1 / / rw - ext4 /dev/sda1 rw\n"
               "30 22 0:26 / /my\\040groups rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate"},
              {"my groups/slurm/memory.max", "9000"},
              {"my groups/slurm/cpu.max", "250000 100000"},
              {"my groups/slurm/job:7/memory.max", "5000"},
              {"my groups/slurm/job:7/task/memory.max", "max"},
              {"my groups/slurm/job:7/task/cpu.max", "max 100000"},
              {"my groups/slurm/other/memory.max", "1"}};
  CHECK(limits_of(files).bytes == 5000);
  CHECK(limits_of(files).cores == 2.5);
  files["my groups/slurm/job:7/task/memory.high"] = "4000";
  CHECK(limits_of(files).bytes == 4000);
  files["proc/self/cgroup"] = "0::/";
  CHECK(std::isinf(limits_of(files).bytes));
  files["my groups/memory.max"] = "7000";
  CHECK(limits_of(files).bytes == 7000);
}

TEST_CASE("a container of version 1 sees its own group at the top of each mount") {
  Texts files{{"proc/self/cgroup", "5:cpuset:/docker/a\n4:memory:/docker/a/inner\n2:cpu,cpuacct:/docker/a\n0::/"},
              {"proc/self/mountinfo",
               "40 36 0:36 /docker/a /cg/memory ro - cgroup cgroup rw,memory\n"
               "41 36 0:36 /docker/b /other ro - cgroup cgroup rw,memory\n"
               "42 36 0:37 /docker/a /cg/cpu,cpuacct ro - cgroup cgroup rw,cpu,cpuacct"},
              {"cg/memory/memory.limit_in_bytes", "6000"},
              {"cg/memory/inner/memory.limit_in_bytes", "9223372036854771712"},
              {"other/memory.limit_in_bytes", "1"},
              {"cg/cpu,cpuacct/cpu.cfs_quota_us", "50000"},
              {"cg/cpu,cpuacct/cpu.cfs_period_us", "100000"}};
  CHECK(limits_of(files).bytes == 6000);
  CHECK(limits_of(files).cores == 0.5);
  files["cg/memory/inner/memory.stat"] = "cache 1\nhierarchical_memory_limit 3000\ntotal_cache 2";
  files["cg/cpu,cpuacct/cpu.cfs_quota_us"] = "-1";
  CHECK(limits_of(files).bytes == 3000);
  CHECK(std::isinf(limits_of(files).cores));
  CHECK(std::isinf(limits_of({}).bytes));
}

TEST_CASE("the tasks of a node share its memory") {
  CHECK(with_variables({{"OMPI_COMM_WORLD_LOCAL_SIZE", "4"}}, usable_memory) == usable_memory() / 4);
  CHECK(with_variables({{"MPI_LOCALNRANKS", "6"}, {"SLURM_STEP_TASKS_PER_NODE", "1"}}, tasks_on_this_node) == 6);
  for (const auto& [node, tasks] : std::map<std::string, long>{{"0", 4}, {"1", 4}, {"2", 3}, {"3", 16}, {"9", 1}}) {
    CHECK(with_variables({{"SLURM_STEP_TASKS_PER_NODE", "4(x2),3,16(x2)"}, {"SLURM_NODEID", node}},
                         tasks_on_this_node) == tasks);
  }
}

TEST_CASE("Slurm's tasks are ranks only if it offers them MPI") {
  CHECK(with_variables({{"SLURM_STEP_NUM_TASKS", "8"}}, ranks_launched) == 1);
  CHECK(with_variables({{"SLURM_STEP_NUM_TASKS", "8"}, {"PMIX_RANK", "0"}}, ranks_launched) == 8);
  CHECK(with_variables({{"SLURM_STEP_NUM_TASKS", "2"}, {"OMPI_COMM_WORLD_SIZE", "9"}}, ranks_launched) == 9);
}

TEST_CASE("each part is done once, and what one throws reaches the caller") {
  for (int round = 0; round < 200; ++round) {
    std::vector<int> times(1 + round % 5);
    run_in_parallel(static_cast<int>(times.size()), [&](int part) { ++times[part]; });
    REQUIRE(times == std::vector(times.size(), 1));
  }
  const auto fail_in_the_last = [](int part) {
    if (part == 2) throw std::length_error("last");
  };
  CHECK_THROWS_AS(run_in_parallel(3, fail_in_the_last), std::length_error);
  CHECK_NOTHROW(run_in_parallel(3, [](int) {}));
}

}  // namespace
}  // namespace gridrule::support
