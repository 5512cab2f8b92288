// Notices when files are saved.
#pragma once

#include <filesystem>
#include <map>
#include <set>

#include "runtime/support/descriptor.hpp"

namespace gridrule::support {

// It watches their folders, since many editors save by putting a new file in the old one's place.
class Watcher {
 public:
  Watcher();

  // Beside those already watched. False if the system will not.
  bool watch(const std::set<std::filesystem::path>& files);

  struct Saved {
    bool watched_file = false;
    bool any_file = false;  // In the same folders: it may be one that the world was missing.
  };
  // Since it was last asked.
  Saved saved();
  // To poll.
  [[nodiscard]] int descriptor() const { return events_.number(); }

 private:
  Descriptor events_;
  std::map<int, std::set<std::filesystem::path>> names_by_folder_;
};

}  // namespace gridrule::support
