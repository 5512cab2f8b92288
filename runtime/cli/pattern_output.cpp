#include "runtime/cli/pattern_output.hpp"

#include <utility>

#include "runtime/cli/console.hpp"

#include "runtime/output/atomic_file.hpp"

namespace gridrule::cli {
namespace {

class PatternRecorder final : public output::Recorder {
 public:
  PatternRecorder(const std::filesystem::path& path, formats::PatternExport pattern)
      : file_(path), pattern_(std::move(pattern)) {}

  void record(Observer& observer) override {
    pattern_.write(observer, [this](std::string_view piece) { file_.write(piece); });
  }
  void finish() override { file_.commit(); }

 private:
  output::AtomicFile file_;
  formats::PatternExport pattern_;
};

}  // namespace

formats::PatternExport pattern_export(const Span& out, const WorldFlags& world, const document::Document& document,
                                      const ir::Program& program) {
  formats::PatternExport pattern(formats::written_format_of(out.source->text).value(), out, document, program,
                                 world.rule_folders());
  report(pattern.warnings());
  return pattern;
}

output::RecorderPtr pattern_recorder(const std::filesystem::path& path, formats::PatternExport pattern) {
  return std::make_unique<PatternRecorder>(path, std::move(pattern));
}

}  // namespace gridrule::cli
