#include "runtime/terminal/saving.hpp"

#include <fmt/format.h>

#include "runtime/formats/snapshot.hpp"
#include "runtime/output/recorder.hpp"

namespace gridrule::terminal {
namespace {

namespace fs = std::filesystem;

fs::path unused_path(Session& session, std::string_view ending) {
  const std::string& source = session.document().source->name;
  // Standard input and share codes have names like "<stdin>".
  const std::string stem = source.starts_with('<') ? "world" : fs::path(source).stem().string();
  for (int copy = 1;; ++copy) {
    const std::string mark = copy > 1 ? fmt::format("-{}", copy) : "";
    fs::path path = session.saving_folder() / fmt::format("{}-{}{}{}", stem, session.simulation().step(), mark, ending);
    std::error_code unreadable;
    if (!fs::exists(fs::symlink_status(path, unreadable))) return path;
  }
}

}  // namespace

fs::path save_snapshot(Session& session) {
  fs::path path = unused_path(session, ".yaml");
  formats::save_snapshot(path, session.document(), session.simulation());
  return path;
}

fs::path save_picture(Session& session) {
  fs::path path = unused_path(session, ".png");
  const output::RecorderPtr picture = output::still_recorder(path, session.simulation().program(), output::Still::png);
  picture->record(session.simulation());
  picture->finish();
  return path;
}

}  // namespace gridrule::terminal
