#include "runtime/sweep/cluster.hpp"

#include <fmt/format.h>

#include <cstring>
#include <thread>

#include "runtime/support/interrupt.hpp"
#include "runtime/sweep/worker_pool.hpp"

namespace gridrule::sweep {
namespace {

using namespace std::chrono_literals;

// In place of a report's batch.
constexpr std::int64_t farewell = -2;

template <class Header>
std::string pack(const Header& header, std::string_view rest = {}) {
  std::string bytes(sizeof header, '\0');
  std::memcpy(bytes.data(), &header, sizeof header);
  return bytes.append(rest);
}

template <class Header>
std::pair<Header, std::string_view> unpack(std::string_view bytes) {
  ensure(bytes.size() >= sizeof(Header), "all ranks run the same gridrule");
  Header header{};
  std::memcpy(&header, bytes.data(), sizeof header);
  return {header, bytes.substr(sizeof header)};
}

// MPI's own waiting would keep a core busy.
Ranks::Letter await_letter(Ranks& ranks) {
  while (true) {
    if (auto letter = ranks.receive()) return std::move(*letter);
    std::this_thread::sleep_for(50us);
  }
}

void work(Ranks& ranks, std::string_view beginning, const Experiment& experiment, RunOptions options) {
  const auto [seed, mark] = unpack<std::int64_t>(beginning);
  const Table table(experiment);
  if (table.mark() != mark) refuse({}, "its world or flags are not those of rank 0");
  options.seed = seed;
  std::mutex one_at_a_time;
  const auto exchange = [&](const Report& report, std::string_view rows) {
    const std::scoped_lock held(one_at_a_time);
    ranks.send(0, pack(report, rows));
    return unpack<Order>(await_letter(ranks).bytes).first;
  };
  WorkerPool pool(experiment, table, options, options.threads.value(), support::cancel_flag(), exchange);
  // Workers in the middle of a long step do not hear that the sweep has ended.
  while (!pool.wait_for(200ms)) {
    if (exchange({}, {}).ends) support::cancel_flag() = true;
  }
}

}  // namespace

Head::~Head() {
  if (!begun_) send_to_all({});
  while (working_ > 0) {
    const Ranks::Letter letter = await_letter(*ranks_);
    if (letter.bytes.starts_with(pack(farewell))) {
      --working_;
    } else {
      ranks_->send(letter.from, pack(Order{.ends = true}));
    }
  }
}

void Head::send_to_all(std::string_view bytes) {
  for (int rank = 1; rank < size(); ++rank) ranks_->send(rank, bytes);
}

void Head::begin(std::int64_t seed, const std::string& mark) {
  send_to_all(pack(seed, mark));
  begun_ = true;
  working_ = size() - 1;
}

bool Head::serve(Dispatcher& dispatcher) {
  // No more letters than ranks, so that the caller gets its turn however busy they are.
  for (int letters = working_; letters > 0; --letters) {
    const std::optional<Ranks::Letter> letter = ranks_->receive();
    if (!letter) break;
    const auto [report, rest] = unpack<Report>(letter->bytes);
    if (report.batch == farewell) {
      --working_;
      if (rest.empty()) continue;
      refuse({}, fmt::format("rank {} cannot go on: {}", letter->from, rest),
             "every rank needs the same gridrule, and the world's files at the same path");
    }
    try {
      ranks_->send(letter->from, pack(dispatcher.exchange(report, rest)));
    } catch (...) {
      ranks_->send(letter->from, pack(Order{.ends = true}));
      throw;
    }
  }
  return working_ > 0;
}

void work_for_head(Ranks& ranks, const std::function<std::pair<Experiment, RunOptions>()>& prepare) {
  const std::string beginning = await_letter(ranks).bytes;
  if (beginning.empty()) return;
  std::string fault;
  try {
    const auto [experiment, options] = prepare();
    work(ranks, beginning, experiment, options);
  } catch (const InputError& error) {
    fault = error.diagnostics().front().message;
  } catch (const std::exception& error) {
    fault = error.what();
  }
  ranks.send(0, pack(Report{.batch = farewell}, fault));
}

}  // namespace gridrule::sweep
