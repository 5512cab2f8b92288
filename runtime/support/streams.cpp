#include "runtime/support/streams.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

namespace gridrule::support {

void reserve_standard_streams() {
  // Each `open` takes the lowest free number. A bare path can be neither read nor written.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/", O_PATH);
  }
}

bool output_reader_has_left() {
  pollfd output{.fd = STDOUT_FILENO};
  return poll(&output, 1, 0) > 0 && (output.revents & (POLLERR | POLLHUP)) != 0;
}

}  // namespace gridrule::support
