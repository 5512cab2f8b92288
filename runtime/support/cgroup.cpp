#include "runtime/support/cgroup.hpp"

#include <algorithm>
#include <fstream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

namespace gridrule::support {
namespace {

namespace fs = std::filesystem;

constexpr double unlimited = std::numeric_limits<double>::infinity();

struct Mount {
  fs::path group;  // That it shows.
  fs::path folder;
  std::string controllers;  // Among other options, between commas. Version 2 has none.
};

// The table of mounts writes a space as \040.
std::string unescaped(std::string path) {
  for (std::size_t at = 0; (at = path.find("\\040", at)) != std::string::npos;) path.replace(at, 4, " ");
  return path;
}

std::vector<Mount> cgroup_mounts(const fs::path& root) {
  std::vector<Mount> mounts;
  std::ifstream table(root / "proc/self/mountinfo");
  for (std::string line; std::getline(table, line);) {
    if (line.find(" - cgroup") == std::string::npos) continue;
    std::istringstream stream(line);
    const std::vector<std::string> words(std::istream_iterator<std::string>(stream), {});
    const bool unified = line.find(" - cgroup2 ") != std::string::npos;
    mounts.push_back({unescaped(words.at(3)), root / fs::path(unescaped(words.at(4))).relative_path(),
                      "," + (unified ? "" : words.back()) + ","});
  }
  return mounts;
}

// "max", -1 and a missing file all mean that there is none.
double read_limit(std::istream& file) {
  double number = 0;
  return file >> number && number > 0 ? number : unlimited;
}

double limit_in(const fs::path& path) {
  std::ifstream file(path);
  return read_limit(file);
}

void lower_by_group(CgroupLimits& limits, const fs::path& folder) {
  for (const char* name : {"memory.max", "memory.high", "memory.limit_in_bytes"})
    limits.bytes = std::min(limits.bytes, limit_in(folder / name));
  std::ifstream both(folder / "cpu.max");
  std::ifstream quota(folder / "cpu.cfs_quota_us");
  std::ifstream period(folder / "cpu.cfs_period_us");
  const double time = read_limit(both.is_open() ? both : quota);
  const double in = read_limit(both.is_open() ? both : period);
  if (in != unlimited) limits.cores = std::min(limits.cores, time / in);
}

// Version 1 also tells of parents that lie outside a container's view.
double inherited_memory_limit(const fs::path& folder) {
  std::ifstream figures(folder / "memory.stat");
  for (std::string word; figures >> word;) {
    if (word == "hierarchical_memory_limit") return read_limit(figures);
  }
  return unlimited;
}

}  // namespace

CgroupLimits read_cgroup_limits(const fs::path& root) {
  CgroupLimits limits;
  const std::vector<Mount> mounts = cgroup_mounts(root);
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string number, controllers, group;
       std::getline(groups, number, ':') && std::getline(groups, controllers, ':') && std::getline(groups, group);) {
    if (!controllers.empty() && controllers.find("memory") == std::string::npos &&
        ("," + controllers + ",").find(",cpu,") == std::string::npos)
      continue;
    for (const Mount& mount : mounts) {
      const fs::path below = fs::path(group).lexically_relative(mount.group);
      if (mount.controllers.find("," + controllers + ",") == std::string::npos || below.empty() ||
          *below.begin() == "..")
        continue;
      fs::path folder = mount.folder;
      lower_by_group(limits, folder);
      for (const fs::path& part : below) lower_by_group(limits, folder /= part);
      if (!controllers.empty()) limits.bytes = std::min(limits.bytes, inherited_memory_limit(folder));
    }
  }
  return limits;
}

}  // namespace gridrule::support
