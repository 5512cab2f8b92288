#include "runtime/studio/server/worker.hpp"

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <event2/http.h>
#include <fmt/format.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <system_error>
#include <utility>

#include "runtime/support/process.hpp"

namespace gridrule::studio {
namespace {

// Each message between the two processes comes after its length.
bool read_message(int channel, std::string& message) {
  const auto fill = [&](std::size_t size) {
    message.resize(size);
    return size == 0 || recv(channel, message.data(), size, MSG_WAITALL) == static_cast<ssize_t>(size);
  };
  return fill(length_bytes) && fill(read_length(message));
}

bool write_all(int channel, std::string_view bytes) {
  for (ssize_t sent = 0; !bytes.empty(); bytes.remove_prefix(sent)) {
    sent = send(channel, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0) return false;
  }
  return true;
}

[[noreturn]] void work(int socket, pid_t server,
                       const std::function<std::unique_ptr<RequestHandler>()>& make_handler) noexcept {
  support::become_expendable(server);
  std::signal(SIGINT, SIG_DFL);
  std::signal(SIGTERM, SIG_DFL);
  const int channel = dup2(socket, STDERR_FILENO + 1);
  closefrom(channel + 1);

  const std::unique_ptr<RequestHandler> handler = make_handler();
  for (std::string request; read_message(channel, request);) {
    const std::string reply = handler->answer(request);
    if (!write_all(channel, write_length(reply.size())) || !write_all(channel, reply)) break;
  }
  _exit(0);
}

void send_reply(evhttp_request* request, std::string_view reply) {
  if (evhttp_connection* connection = evhttp_request_get_connection(request))
    bufferevent_set_max_single_write(evhttp_connection_get_bufferevent(connection), EV_SSIZE_MAX);
  evbuffer_add(evhttp_request_get_output_buffer(request), reply.data(), reply.size());
  evhttp_send_reply(request, HTTP_OK, nullptr, nullptr);
}

Diagnostic cause_of(int status) {
  if (!WIFSIGNALED(status) || WTERMSIG(status) == SIGKILL) return {.message = "the world was stopped"};
  return {.message = fmt::format("the world's process ended: {}", strsignal(WTERMSIG(status))),
          .hint = "please report it, with the world's file"};
}

}  // namespace

Worker::Worker(event_base* events, const std::function<std::unique_ptr<RequestHandler>()>& make_handler) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw std::system_error(errno, std::generic_category());
  const pid_t server = getpid();
  process_ = fork();
  if (process_ == 0) work(ends[1], server, make_handler);
  const int error = errno;
  close(ends[1]);
  if (process_ < 0) {
    close(ends[0]);
    throw std::system_error(error, std::generic_category());
  }
  evutil_make_socket_nonblocking(ends[0]);
  channel_ = bufferevent_socket_new(events, ends[0], BEV_OPT_CLOSE_ON_FREE);
  readable_ = event_new(
      events, ends[0], EV_READ | EV_PERSIST, [](int, short, void* worker) { static_cast<Worker*>(worker)->receive(); },
      this);
  event_add(readable_, nullptr);
}

Worker::~Worker() { end(); }

void Worker::ask(evhttp_request* request) {
  evbuffer* body = evhttp_request_get_input_buffer(request);
  bufferevent_write(channel_, write_length(evbuffer_get_length(body)).data(), length_bytes);
  bufferevent_write_buffer(channel_, body);
  waiting_.push_back(request);
}

bool Worker::abandoned() const {
  return !waiting_.empty() && std::ranges::all_of(waiting_, [](evhttp_request* request) {
    evhttp_connection* connection = evhttp_request_get_connection(request);
    return connection == nullptr ||
           support::peer_has_hung_up(bufferevent_getfd(evhttp_connection_get_bufferevent(connection)));
  });
}

void Worker::receive() {
  const ssize_t got = read(event_get_fd(readable_), incoming_.data() + received_, incoming_.size() - received_);
  if (got < 0 && errno == EAGAIN) return;
  if (got <= 0) return end();
  received_ += got;
  if (received_ < incoming_.size()) return;
  if (has_length_) {
    send_reply(waiting_.front(), incoming_);
    waiting_.pop_front();
  }
  incoming_.resize(has_length_ ? length_bytes : read_length(incoming_));
  has_length_ = !has_length_;
  received_ = 0;
}

void Worker::end() {
  if (ended()) return;
  kill(process_, SIGKILL);
  int status = 0;
  waitpid(std::exchange(process_, 0), &status, 0);
  event_free(readable_);
  bufferevent_free(channel_);
  const std::string reply = refusal("lost", {cause_of(status)});
  for (evhttp_request* request : std::exchange(waiting_, {})) send_reply(request, reply);
}

}  // namespace gridrule::studio
