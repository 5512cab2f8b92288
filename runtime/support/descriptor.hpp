// File descriptors that close themselves.
#pragma once

#include <sys/eventfd.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace gridrule::support {

class Descriptor {
 public:
  // Negative for none, which poll passes over.
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }

  [[nodiscard]] int number() const { return number_; }

 private:
  int number_;
};

// Wakes a poll from another thread or a signal handler.
class Bell : public Descriptor {
 public:
  Bell() : Descriptor(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
    if (number() < 0) throw std::system_error(errno, std::generic_category());
  }

  void ring() const { eventfd_write(number(), 1); }
  // Since it was last asked.
  [[nodiscard]] bool has_rung() const {
    eventfd_t rings = 0;
    return eventfd_read(number(), &rings) == 0;
  }
};

}  // namespace gridrule::support
