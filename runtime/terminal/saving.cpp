#include "runtime/terminal/saving.hpp"

#include <fmt/format.h>

#include "runtime/output/atomic_file.hpp"
#include "runtime/output/recorder.hpp"

namespace gridrule::terminal {
namespace {

namespace fs = std::filesystem;

fs::path unused_path(Playback& playback, std::string_view ending) {
  const std::string stem = stem_of(playback.document().source->name);
  for (int copy = 1;; ++copy) {
    const std::string mark = copy > 1 ? fmt::format("-{}", copy) : "";
    fs::path path = playback.saving_folder() / fmt::format("{}-{}{}{}", stem, playback.observer().step(), mark, ending);
    std::error_code unreadable;
    if (!fs::exists(fs::symlink_status(path, unreadable))) return path;
  }
}

}  // namespace

fs::path save_snapshot(Playback& playback) {
  fs::path path = unused_path(playback, ".yaml");
  output::write_whole(path, playback.run().snapshot());
  return path;
}

fs::path save_picture(Playback& playback) {
  fs::path path = unused_path(playback, ".png");
  const output::RecorderPtr picture = output::still_recorder(path, playback.program(), output::Still::png);
  picture->record(playback.observer());
  picture->finish();
  return path;
}

}  // namespace gridrule::terminal
