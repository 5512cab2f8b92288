#include "runtime/cli/outputs.hpp"

#include <algorithm>

#include "runtime/cli/console.hpp"
#include "runtime/support/interrupt.hpp"

namespace gridrule::cli {

bool Outputs::any(When when) const { return std::ranges::count(files_, when, &File::when) > 0; }

void Outputs::fail(const Diagnostic& diagnostic, ExitStatus status) {
  if (reported_.insert(diagnostic.message).second) report(diagnostic);
  status_ = std::max(status_, status);
}

template <class Work>
bool Outputs::attempt(const Work& work) {
  try {
    work();
    return true;
  } catch (const Cancelled& error) {
    fail(error.diagnostic(), success);
    ends_run_ = true;
    return true;
  } catch (const RunError& error) {
    fail(error.diagnostic(), rule_failed);
    ends_run_ = true;
    return true;
  } catch (const InputError& error) {
    fail(error.diagnostics().front(), bad_input);
  } catch (const std::bad_alloc&) {
    fail({.message = "the machine has no memory left for an output", .hint = "try a smaller --scale"}, rule_failed);
  } catch (const OutputClosed&) {
    ends_run_ = true;
  }
  return false;
}

void Outputs::record(File& file, Observer& observer) {
  if (!file.recorder || file.recorded_step == observer.step()) return;
  const bool sound = attempt([&] {
    file.recorder->record(observer);
    file.recorded_step = observer.step();
  });
  if (!sound) file.recorder.reset();
}

void Outputs::record(Observer& observer) {
  for (File& file : files_) {
    if (file.when == When::each_record) record(file, observer);
  }
  std::erase_if(files_, [](const File& file) { return !file.recorder; });
}

// One that fails is tried again next time, when the disk may have room.
void Outputs::checkpoint(Observer& observer) {
  flush();
  for (const File& file : files_) {
    if (file.when != When::checkpoints) continue;
    attempt([&] {
      file.recorder->record(observer);
      file.recorder->finish();
    });
  }
}

void Outputs::flush() {
  std::erase_if(files_, [this](const File& file) { return !attempt([&] { file.recorder->flush(); }); });
}

void Outputs::finish(Observer& observer) {
  for (File& file : files_) {
    support::cancel_after(seconds_for_a_last_record);
    record(file, observer);
    if (file.recorder && file.recorded_step) attempt([&] { file.recorder->finish(); });
    file.recorder.reset();
  }
  files_.clear();
}

}  // namespace gridrule::cli
