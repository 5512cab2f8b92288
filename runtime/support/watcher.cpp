#include "runtime/support/watcher.hpp"

#include <sys/inotify.h>

#include <array>

namespace gridrule::support {

namespace fs = std::filesystem;

Watcher::Watcher() : events_(inotify_init1(IN_CLOEXEC | IN_NONBLOCK)) {}

bool Watcher::watch(const std::set<fs::path>& files) {
  bool all = true;
  for (const fs::path& file : files) {
    std::error_code ignored;
    // An editor may write through a link, or replace it.
    for (const fs::path& path :
         {fs::absolute(file, ignored), fs::weakly_canonical(fs::absolute(file, ignored), ignored)}) {
      const int folder = inotify_add_watch(descriptor(), path.parent_path().c_str(), IN_CLOSE_WRITE | IN_MOVED_TO);
      if (folder >= 0) names_by_folder_[folder].insert(path.filename());
      all = all && folder >= 0;
    }
  }
  return all;
}

Watcher::Saved Watcher::saved() {
  Saved saved;
  alignas(inotify_event) std::array<char, 4096> bytes{};
  for (ssize_t count = 0; (count = read(descriptor(), bytes.data(), bytes.size())) > 0;) {
    for (ssize_t at = 0; at < count;) {
      const auto* event = reinterpret_cast<const inotify_event*>(&bytes[at]);
      saved.any_file = true;
      if (event->len > 0 && names_by_folder_[event->wd].contains(event->name)) saved.watched_file = true;
      at += static_cast<ssize_t>(sizeof(inotify_event) + event->len);
    }
  }
  return saved;
}

}  // namespace gridrule::support
