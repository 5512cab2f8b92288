#include "runtime/sweep/results.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <utility>

#include "dsl/source/limits.hpp"
#include "dsl/source/text.hpp"
#include "runtime/output/atomic_file.hpp"

namespace gridrule::sweep {

bool read_pieces(std::FILE* file, const std::function<void(std::string_view)>& use) {
  std::array<char, 1 << 16> buffer{};
  while (std::feof(file) == 0 && std::ferror(file) == 0)
    use({buffer.data(), std::fread(buffer.data(), 1, buffer.size(), file)});
  return std::ferror(file) == 0;
}

Results::Results(const Experiment& experiment, const Table& table, Options options)
    : experiment_(experiment), table_(table), options_(std::move(options)), next_step_(experiment.first_step) {
  open();
  if (resumable_ && !options_.start_again) read_earlier_rows();
  cut_to_whole_runs();
  if (!options_.seed) options_.seed = draw_seed();
  if (bytes_of_whole_runs_ > 0) return;
  write(table_.heading());
  bytes_read_ = bytes_of_whole_runs_ = std::ssize(table_.heading());
}

void Results::open() {
  std::signal(SIGXFSZ, SIG_IGN);  // So that a limit on a file's size is an error like a full disk.
  struct stat status{};
  resumable_ = options_.path && (stat(name().c_str(), &status) != 0 || S_ISREG(status.st_mode));
  if (resumable_) output::refuse_if_being_replaced(name());
  const int access = resumable_ ? O_RDWR | O_CREAT : O_WRONLY;
  const int descriptor = options_.path ? ::open(name().c_str(), access | O_CLOEXEC, DEFFILEMODE) : dup(STDOUT_FILENO);
  if (descriptor >= 0) file_.reset(fdopen(descriptor, resumable_ ? "r+" : "w"));
  if (!file_) output::refuse_writing(name());
  // Some clusters' file systems have no locks, which is no reason to stop.
  if (resumable_ && flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    refuse({}, fmt::format("another sweep is writing '{}'", printable(name().string())),
           "wait for it to end, or choose another name");
  }
}

void Results::refuse_file(const std::string& why) const {
  refuse({}, fmt::format("this sweep cannot go on with '{}': {}", printable(name().string()), why),
         "choose another name, or replace the file with --force");
}

void Results::read_earlier_rows() {
  const std::string& heading = table_.heading();
  std::string start(heading.size(), '\0');
  start.resize(std::fread(start.data(), 1, start.size(), file_.get()));
  if (start.starts_with("\xef\xbb\xbf") || start.ends_with('\r')) refuse_file("another program has saved it");
  if (!heading.starts_with(start)) refuse_file("it has other columns");
  if (start == heading) bytes_read_ = bytes_of_whole_runs_ = std::ssize(heading);
  if (!read_pieces(file_.get(), [this](std::string_view piece) { read(piece); })) refuse_file("it cannot be read");

  // A killed process leaves the start of a row, and a crashed machine may leave zeros.
  const std::string expected = fmt::format("{},", runs_done_ + 1);
  const std::string torn = unread_.substr(0, std::min(unread_.find('\0'), expected.size()));
  if (!expected.starts_with(torn)) refuse_file("it ends in something other than a row");
}

void Results::read(std::string_view piece) {
  unread_ += piece;
  std::string_view rest = unread_;
  for (std::size_t end = 0; (end = output::find_unquoted(rest, '\n')) != std::string_view::npos;
       rest.remove_prefix(end + 1))
    read_line(rest.substr(0, end));
  unread_.erase(0, unread_.size() - rest.size());
}

void Results::read_line(std::string_view line) {
  ++rows_read_;
  bytes_read_ += std::ssize(line) + 1;
  const std::optional<Row> row = table_.read(line);
  if (!row) refuse_file(fmt::format("its row {} has been changed", rows_read_));
  check_follows(*row);
  if (options_.watcher) options_.watcher(*row);
  if (!row->ends_run) return;
  if (!row->error.empty() && runs_failed_++ == 0) first_failure_ = fmt::format("run {}: {}", row->run + 1, row->error);
  ++runs_done_;
  bytes_of_whole_runs_ = bytes_read_;
}

void Results::check_follows(const Row& row) {
  if (row.mark != table_.mark())
    refuse_file("it was made from another world, or with other values or flags, or by an older gridrule");
  if (!options_.seed && row.seed >= 0 && row.seed <= max_seed) options_.seed = row.seed;
  if (rows_read_ == 1 && row.run == 0 && row.seed != options_.seed)
    refuse_file(fmt::format("it was made with the seed {}", row.seed));
  const bool in_order = row.run == runs_done_ && row.run < experiment_.runs() &&
                        (row.ends_run ? row.step <= next_step_ || !experiment_.every : row.step == next_step_);
  if (!in_order || row.seed != seed_of_run(seed(), row.run))
    refuse_file(fmt::format("its row {} has been changed, or is out of order", rows_read_));
  const std::int64_t every = experiment_.every.value_or(1);
  next_step_ = row.ends_run ? experiment_.first_step : row.step + every - row.step % every;
}

void Results::cut_to_whole_runs() {
  if (!resumable_) return;
  std::FILE* file = file_.get();
  const bool is_whole = fseeko(file, 0, SEEK_END) == 0 && ftello(file) == bytes_of_whole_runs_;
  if (!is_whole && (ftruncate(fileno(file), bytes_of_whole_runs_) != 0 || fseeko(file, 0, SEEK_END) != 0))
    output::refuse_writing(name());
  unread_.clear();
  bytes_read_ = bytes_of_whole_runs_;
  next_step_ = experiment_.first_step;
}

void Results::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size() || std::fflush(file_.get()) != 0)
    output::refuse_writing(name());
}

void Results::append(std::string_view rows) {
  write(rows);
  read(rows);
}

void Results::close() {
  cut_to_whole_runs();
  if (resumable_ && fsync(fileno(file_.get())) != 0) output::refuse_writing(name());
}

}  // namespace gridrule::sweep
