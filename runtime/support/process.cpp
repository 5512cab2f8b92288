#include "runtime/support/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>

namespace gridrule::support {

std::filesystem::path program_path() { return std::filesystem::read_symlink("/proc/self/exe"); }

void become_expendable(pid_t parent) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(0);
  std::ofstream("/proc/self/oom_score_adj") << 1000;
}

bool peer_has_hung_up(int socket) {
  pollfd polled{socket, POLLRDHUP};
  return poll(&polled, 1, 0) > 0;
}

void open_in_browser(std::string address) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  std::string opener = "xdg-open";
  const std::array<char*, 3> words{opener.data(), address.data(), nullptr};
  posix_spawnp(nullptr, opener.c_str(), &actions, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
}

}  // namespace gridrule::support
