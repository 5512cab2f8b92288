// A process that answers one queue of a page's requests. Whatever its world does, the server can end it and carry on.
#pragma once

#include <sys/types.h>

#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "runtime/studio/requests/handler.hpp"

struct bufferevent;
struct event;
struct event_base;
struct evhttp_request;

namespace gridrule::studio {

class Worker {
 public:
  // The handler is made in the new process. The caller must have only one thread. Throws std::system_error.
  Worker(event_base* events, const std::function<std::unique_ptr<RequestHandler>()>& make_handler);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  // Its body is the message. It is replied to later, in turn.
  void ask(evhttp_request* request);

  [[nodiscard]] bool ended() const { return process_ == 0; }
  // Whoever waits for it has hung up.
  [[nodiscard]] bool abandoned() const;

 private:
  void receive();
  void end();

  pid_t process_ = 0;
  bufferevent* channel_ = nullptr;
  // The channel itself would read a frame four kilobytes at a time.
  event* readable_ = nullptr;
  std::string incoming_ = write_length(0);  // The next length, or the reply that it tells of.
  std::size_t received_ = 0;
  bool has_length_ = false;
  std::deque<evhttp_request*> waiting_;
};

}  // namespace gridrule::studio
