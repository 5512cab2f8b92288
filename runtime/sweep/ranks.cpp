#include "runtime/sweep/ranks.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <filesystem>

#include "dsl/source/diagnostic.hpp"
#include "runtime/support/launcher.hpp"
#include "runtime/support/process.hpp"

namespace gridrule::sweep {
namespace {

namespace fs = std::filesystem;

fs::path module_path() {
  const fs::path folder = support::program_path().parent_path();
  for (const char* place : {".", GRIDRULE_MODULES}) {
    if (fs::path path = folder / place / "gridrule-mpi.so"; fs::exists(path)) return path;
  }
  refuse({}, "this gridrule has no MPI module, so it cannot sweep as several processes",
         "install Open MPI (libopenmpi-dev) and build gridrule again; or leave out mpirun, to use all of one machine");
}

}  // namespace

std::unique_ptr<Ranks> join_ranks() {
  const long launched = support::ranks_launched();
  if (launched <= 1) return nullptr;
  // Open MPI's own plug-ins look for its symbols among the global ones.
  void* module = dlopen(module_path().c_str(), RTLD_NOW | RTLD_GLOBAL);
  void* entry = module != nullptr ? dlsym(module, "gridrule_start_mpi") : nullptr;
  if (entry == nullptr)
    refuse({}, fmt::format("MPI cannot be loaded: {}", dlerror()), "use the MPI that gridrule was built with");
  std::unique_ptr<Ranks> ranks(reinterpret_cast<decltype(&gridrule_start_mpi)>(entry)());
  if (!ranks) refuse({}, "this MPI cannot be used from threads", "use Open MPI");
  if (ranks->size() != launched) {
    refuse({}, fmt::format("{} processes were started, but MPI has joined only {}", launched, ranks->size()),
           "start them with the mpirun of the MPI that gridrule was built with");
  }
  return ranks;
}

}  // namespace gridrule::sweep
