#include "tests/bench/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <stdexcept>
#include <system_error>

namespace gridrule::bench {
namespace {

struct Child {
  pid_t id;
  int output;
};

Child start(Command& command) {
  std::vector<char*> arguments(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();

  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  pid_t id = 0;
  const int error = posix_spawn(&id, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  if (error == 0) return {id, ends[0]};
  close(ends[0]);
  throw std::system_error(error, std::generic_category(), command[0]);
}

std::string read_and_close(int descriptor) {
  std::string text;
  std::array<char, 4096> block{};
  for (ssize_t size = 0; (size = read(descriptor, block.data(), block.size())) > 0;) text.append(block.data(), size);
  close(descriptor);
  return text;
}

}  // namespace

Run run(Command command) {
  const auto began = std::chrono::steady_clock::now();
  const Child child = start(command);
  std::string output = read_and_close(child.output);
  int status = 0;
  rusage usage{};
  if (wait4(child.id, &status, 0, &usage) < 0) throw std::system_error(errno, std::generic_category(), "wait");
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - began;

  if (status != 0) {
    const std::string ending =
        WIFEXITED(status) ? fmt::format("status {}", WEXITSTATUS(status)) : fmt::format("signal {}", WTERMSIG(status));
    throw std::runtime_error(fmt::format("'{}' ended with {}", fmt::join(command, " "), ending));
  }
  return {std::move(output), elapsed.count(), static_cast<double>(usage.ru_maxrss) * 1024 / 1e6};
}

}  // namespace gridrule::bench
