#include "runtime/support/launcher.hpp"

#include <algorithm>
#include <cstdlib>
#include <initializer_list>
#include <optional>
#include <sstream>
#include <string>

namespace gridrule::support {
namespace {

std::optional<long> first_variable(std::initializer_list<const char*> names) {
  for (const char* name : names) {
    if (const char* value = std::getenv(name)) return std::strtol(value, nullptr, 10);
  }
  return std::nullopt;
}

// "4(x2),3" is four tasks on each of the first two nodes, and three on the next.
long slurm_tasks_here() {
  const char* counts = std::getenv("SLURM_STEP_TASKS_PER_NODE");
  std::istringstream list(counts != nullptr ? counts : "");
  long node = first_variable({"SLURM_NODEID"}).value_or(0);
  for (std::string entry; std::getline(list, entry, ',');) {
    const std::size_t times = entry.find('x');
    node -= times == std::string::npos ? 1 : std::strtol(&entry[times + 1], nullptr, 10);
    if (node < 0) return std::strtol(entry.c_str(), nullptr, 10);
  }
  return 1;
}

}  // namespace

long ranks_launched() {
  // As Open MPI and MPICH say it. Slurm counts its tasks whether or not it offers them MPI.
  if (const auto ranks = first_variable({"OMPI_COMM_WORLD_SIZE", "PMI_SIZE"})) return *ranks;
  return first_variable({"PMIX_RANK", "PMI_RANK"}) ? first_variable({"SLURM_STEP_NUM_TASKS"}).value_or(1) : 1;
}

long tasks_on_this_node() {
  return std::max(first_variable({"OMPI_COMM_WORLD_LOCAL_SIZE", "MPI_LOCALNRANKS"}).value_or(slurm_tasks_here()), 1L);
}

}  // namespace gridrule::support
