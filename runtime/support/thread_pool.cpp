#include "runtime/support/thread_pool.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <memory>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "runtime/support/machine.hpp"

namespace gridrule::support {
namespace {

// Steps follow each other sooner than a sleeping thread wakes.
constexpr std::chrono::microseconds time_awake(300);

// Where a thread finds its work. The caller takes back what has not been begun, so it never waits for a wake-up.
struct alignas(64) Mailbox {
  enum class State : std::uint8_t { empty, posted, taken, closed };

  void set(State next) {
    state = next;
    if (sleepers == 0) return;
    const std::scoped_lock held(lock);
    changed.notify_all();
  }

  void await(State one, State other) {
    const auto has_come = [&] {
      const State now = state;
      return now == one || now == other;
    };
    for (const auto start = std::chrono::steady_clock::now(); std::chrono::steady_clock::now() - start < time_awake;) {
      if (has_come()) return;
    }
    std::unique_lock held(lock);
    ++sleepers;
    changed.wait(held, has_come);
    --sleepers;
  }

  void do_if_posted() {
    if (State expected = State::posted; !state.compare_exchange_strong(expected, State::taken)) return;
    try {
      for (int part = first; part < past; ++part) (*work)(part);
    } catch (...) {
      fault = std::current_exception();
    }
    set(State::empty);
  }

  std::atomic<State> state = State::empty;
  std::atomic<int> sleepers = 0;
  const std::function<void(int)>* work = nullptr;
  int first = 0;
  int past = 0;
  std::exception_ptr fault;
  std::mutex lock;
  std::condition_variable changed;
};

class ThreadPool {
 public:
  ThreadPool() = default;
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool() {
    for (const auto& mailbox : mailboxes_) mailbox->set(State::closed);
  }

  void run(int parts, const std::function<void(int)>& work) {
    while (!full_ && size() < parts) full_ = !add_thread();
    const int threads = std::min(parts, size());
    for (int thread = 0; thread < threads; ++thread) {
      Mailbox& mailbox = *mailboxes_[thread];
      mailbox.work = &work;
      mailbox.first = parts * thread / threads;
      mailbox.past = parts * (thread + 1) / threads;
      mailbox.set(State::posted);
    }
    for (int thread = 0; thread < threads; ++thread) mailboxes_[thread]->do_if_posted();
    std::exception_ptr fault;
    for (int thread = 0; thread < threads; ++thread) {
      Mailbox& mailbox = *mailboxes_[thread];
      if (mailbox.state != State::empty) mailbox.await(State::empty, State::empty);
      if (mailbox.fault) fault = std::exchange(mailbox.fault, nullptr);
    }
    if (fault) std::rethrow_exception(fault);
  }

 private:
  using State = Mailbox::State;

  [[nodiscard]] int size() const { return static_cast<int>(mailboxes_.size()); }

  // Detached, since the child of a fork would wait for ever to join it.
  bool add_thread() try {
    if (threads_that_fit(size() + 1) == size()) return false;
    const auto mailbox = std::make_shared<Mailbox>();
    std::thread([mailbox] {
      while (mailbox->state != State::closed) {
        mailbox->await(State::posted, State::closed);
        mailbox->do_if_posted();
      }
    }).detach();
    mailboxes_.push_back(mailbox);
    return true;
  } catch (const std::system_error&) {
    return false;
  }

  std::vector<std::shared_ptr<Mailbox>> mailboxes_{std::make_shared<Mailbox>()};  // The first is the caller's own.
  bool full_ = false;
};

}  // namespace

void run_in_parallel(int parts, const std::function<void(int)>& work) {
  thread_local ThreadPool pool;
  pool.run(parts, work);
}

}  // namespace gridrule::support
