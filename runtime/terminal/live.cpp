#include "runtime/terminal/live.hpp"

#include <poll.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <condition_variable>
#include <cstdio>
#include <future>
#include <mutex>
#include <system_error>
#include <thread>

#include "runtime/support/watcher.hpp"
#include "runtime/terminal/screen.hpp"
#include "runtime/terminal/tty.hpp"
#include "runtime/terminal/viewer.hpp"

namespace gridrule::terminal {
namespace {

// The rest of an escape sequence comes sooner than this, and so does the rest of an editor's save.
constexpr double seconds_of_silence = 0.05;

double seconds_now() { return seconds_since({}); }

// Has the presenter perform on a thread of its own, so that a slow world never holds up a key.
class Worker {
 public:
  explicit Worker(Presenter& presenter) : presenter_(presenter) {
    try {
      thread_ = std::jthread([this](const std::stop_token& stop) { serve(stop); });
    } catch (const std::system_error&) {
      return;  // Where the system gives no thread, keys wait for each frame.
    }
  }

  void begin(Order order) {
    const std::scoped_lock lock(mutex_);
    task_ = std::packaged_task<Scene()>([this, order = std::move(order)] { return presenter_.perform(order); });
    scene_ = task_.get_future();
    if (thread_.joinable()) return asked_.notify_one();
    task_();
    done_.ring();
  }

  [[nodiscard]] int descriptor() const { return done_.number(); }
  // Throws what the presenter threw.
  std::optional<Scene> take_scene() { return done_.has_rung() ? std::optional(scene_.get()) : std::nullopt; }
  bool rests_soon() {
    return !scene_.valid() ||
           scene_.wait_for(std::chrono::duration<double>(2 * frame_seconds)) == std::future_status::ready;
  }

 private:
  void serve(const std::stop_token& stop) {
    block_terminal_signals();
    const CrashStack stack;
    while (true) {
      std::unique_lock lock(mutex_);
      if (!asked_.wait(lock, stop, [this] { return task_.valid(); })) return;
      std::packaged_task<Scene()> task = std::move(task_);
      lock.unlock();
      task();
      done_.ring();
    }
  }

  Presenter& presenter_;
  std::mutex mutex_;
  std::condition_variable_any asked_;
  std::packaged_task<Scene()> task_;
  std::future<Scene> scene_;
  support::Bell done_;
  std::jthread thread_;
};

class Loop {
 public:
  Loop(Viewer& viewer, Worker& worker, ColourDepth depth) : viewer_(viewer), worker_(worker), screen_(depth) {}

  void run() {
    bool news = true;
    while (!viewer_.finished()) {
      watch_files();
      std::optional<Order> order = viewer_.take_order(seconds_now());
      // Waking only to send an order changes nothing on the screen.
      news = news || !order;
      if (order) worker_.begin(std::move(*order));
      if (news) Tty::write(screen_.update(viewer_.draw()));
      const std::array<bool, 4> ready = wait();
      news = std::ranges::count(ready, true) > 0;
      if (ready[0] && !read_keys()) return;
      attend();
    }
  }

 private:
  // Which descriptors woke it, the keys first.
  std::array<bool, 4> wait() {
    std::array<pollfd, 4> all{{{tty_.keys(), POLLIN, 0},
                               {tty_.signals(), POLLIN, 0},
                               {worker_.descriptor(), POLLIN, 0},
                               {watcher_.descriptor(), POLLIN, 0}}};
    int milliseconds = -1;
    for (const std::optional<double>& time : {viewer_.next_wake(), silence_at_, reload_at_}) {
      if (!time) continue;
      const auto left = static_cast<int>(std::ceil(std::max(*time - seconds_now(), 0.0) * 1000));
      milliseconds = milliseconds < 0 ? left : std::min(milliseconds, left);
    }
    poll(all.data(), all.size(), milliseconds);
    std::array<bool, 4> ready{};
    std::ranges::transform(all, ready.begin(), [](const pollfd& one) { return one.revents != 0; });
    return ready;
  }

  // False once the terminal has gone.
  bool read_keys() {
    const std::optional<std::string> bytes = tty_.read();
    if (!bytes) return false;
    for (const Input& input : reader_.read(*bytes)) {
      if (input.key == "ctrl-l") screen_.forget();
      viewer_.handle(input);
    }
    silence_at_ = reader_.unfinished() ? std::optional(seconds_now() + seconds_of_silence) : std::nullopt;
    return true;
  }

  void attend() {
    if (tty_.attend_to_signals()) {
      screen_.forget();
      viewer_.resize(Tty::size());
    }
    const double now = seconds_now();
    if (std::optional<Scene> scene = worker_.take_scene()) viewer_.receive(std::move(*scene), now);
    if (silence_at_ && now >= *silence_at_) {
      silence_at_.reset();
      for (const Input& input : reader_.after_silence()) viewer_.handle(input);
    }
    const support::Watcher::Saved saved = watcher_.saved();
    if (saved.watched_file || (saved.any_file && !viewer_.scene().mistakes.empty() && !reload_at_))
      reload_at_ = now + seconds_of_silence;
    if (reload_at_ && now >= *reload_at_) {
      reload_at_.reset();
      viewer_.reload();
    }
  }

  void watch_files() {
    const std::set<std::filesystem::path>& files = viewer_.scene().files;
    if (files.size() == files_watched_) return;
    files_watched_ = files.size();
    if (!watcher_.watch(files)) viewer_.tell("saving will not reload: the system cannot watch the world's files");
  }

  Viewer& viewer_;
  Worker& worker_;
  Tty tty_;
  Screen screen_;
  InputReader reader_;
  support::Watcher watcher_;
  std::size_t files_watched_ = 0;
  std::optional<double> silence_at_;
  std::optional<double> reload_at_;
};

}  // namespace

int show_live(Opening opening, const std::function<int(const Scene&)>& conclude) {
  const ColourDepth depth = colour_depth_of_environment();
  Presenter presenter(std::move(opening), depth != ColourDepth::none);
  Viewer viewer(presenter.perform({.window = Tty::size()}), Tty::size());
  Worker worker(presenter);
  Loop(viewer, worker, depth).run();
  const int status = conclude(viewer.scene());
  if (worker.rests_soon()) return status;
  std::fflush(nullptr);
  std::_Exit(status);
}

}  // namespace gridrule::terminal
