// The limits that containers and batch systems set through control groups, of version 1 or 2.
#pragma once

#include <filesystem>
#include <limits>

namespace gridrule::support {

struct CgroupLimits {
  double bytes = std::numeric_limits<double>::infinity();
  double cores = std::numeric_limits<double>::infinity();
};

// The least among the process's groups and their parents. `root` holds proc/self, and the mounts that it lists.
CgroupLimits read_cgroup_limits(const std::filesystem::path& root);

}  // namespace gridrule::support
