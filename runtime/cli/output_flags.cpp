#include "runtime/cli/output_flags.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <filesystem>

#include "dsl/source/limits.hpp"
#include "dsl/source/text.hpp"
#include "runtime/cli/console.hpp"
#include "runtime/cli/pattern_output.hpp"
#include "runtime/formats/snapshot.hpp"
#include "runtime/output/atomic_file.hpp"
#include "runtime/render/raster.hpp"

namespace gridrule::cli {
namespace {

namespace fs = std::filesystem;
using When = Outputs::When;

constexpr std::int64_t most_pixels_a_cell = 256;

enum class Format : std::uint8_t { text, png, svg, gif, table, snapshot, chart, occupants, pattern };

constexpr auto endings = std::to_array<std::pair<const char*, Format>>({
    {".txt", Format::text},
    {".png", Format::png},
    {".svg", Format::svg},
    {".gif", Format::gif},
    {".csv", Format::table},
    {".yaml", Format::snapshot},
    {".yml", Format::snapshot},
    {".json", Format::snapshot},
    {".rle", Format::pattern},
    {".cells", Format::pattern},
    {".mc", Format::pattern},
});

struct Target {
  fs::path path;
  Span span;
  Format format = Format::text;
};

class SnapshotRecorder final : public output::Recorder {
 public:
  SnapshotRecorder(fs::path path, const document::Document& document) : path_(std::move(path)), document_(document) {}

  void record(Observer& observer) override {
    output::write_whole(path_, formats::snapshot_text(document_, observer, formats::notation_of(path_)));
  }
  void finish() override {}

 private:
  fs::path path_;
  const document::Document& document_;
};

std::string ending_of(const std::string& path) { return lower_case(fs::path(path).extension().string()); }

Target read_out(const std::string& path) {
  const Span span = flag_text("--out", path);
  const std::string ending = ending_of(span.source->text);
  std::vector<std::string> known;
  for (const auto& [name, format] : endings) {
    if (ending == name) return {path, span, format};
    known.emplace_back(name);
  }
  const std::string choice = fmt::format("end the name in one of {}", fmt::join(known, " "));
  if (ending == ".html")
    refuse(span, "a run does not write a page", "'gridrule export' does, of a world or a snapshot");
  refuse(span, "a file's ending says what to write, and this one is not known", choice);
}

// The flag says what to write, so a name may have no ending, as /dev/stdout has none.
Target read_named(const std::string& flag, const std::string& path, const std::string& ending, Format format) {
  const Span span = flag_text(flag, path);
  if (const std::string given = ending_of(span.source->text); !given.empty() && given != ending)
    refuse(span, fmt::format("{} writes a {} file", flag, ending), "end the name in " + ending);
  return {path, span, format};
}

std::vector<Target> read_targets(const OutputFlags& flags) {
  std::vector<Target> targets;
  std::ranges::transform(flags.out, std::back_inserter(targets), read_out);
  if (flags.chart) targets.push_back(read_named("--chart", *flags.chart, ".svg", Format::chart));
  if (flags.occupants) targets.push_back(read_named("--occupants", *flags.occupants, ".csv", Format::occupants));
  return targets;
}

bool any_of(const std::vector<Target>& targets, std::initializer_list<Format> formats) {
  return std::ranges::find_first_of(targets, formats, {}, &Target::format) != targets.end();
}

// "4", or "1/4" or "0.25".
picture::Scale read_scale(const std::string& text) {
  const bool inverted = text.starts_with("1/");
  const char* const end = text.data() + text.size();
  double number = 0;
  const bool is_number = std::from_chars(text.data() + (inverted ? 2 : 0), end, number).ptr == end;
  const double pixels = inverted ? 1 / number : number;
  const double block = std::round(1 / pixels);
  if (is_number && pixels >= 1 && pixels <= most_pixels_a_cell && pixels == std::floor(pixels))
    return {.pixels = static_cast<Word>(pixels)};
  if (is_number && block >= 1 && block <= max_side && std::abs(block * pixels - 1) < 1e-9)
    return {.block = static_cast<Word>(block)};
  refuse(flag_text("--scale", text),
         fmt::format("a scale is from 1 to {} whole pixels a cell, or 1/N", most_pixels_a_cell),
         "--scale 4 draws a cell 4 pixels wide; --scale 1/4 averages 4x4 cells into a pixel");
}

output::PictureOptions read_picture_options(const OutputFlags& flags) {
  output::PictureOptions options;
  if (flags.scale) options.scale = read_scale(*flags.scale);
  if (flags.fps) {
    options.frames_a_second = static_cast<int>(read_whole_number(
        flag_text("--fps", *flags.fps), "a GIF's number of frames a second", 1, picture::Gif::most_frames_a_second));
  }
  return options;
}

void check_shaping(const OutputFlags& flags, const std::vector<Target>& targets) {
  read_picture_options(flags);
  if (flags.spacetime && !any_of(targets, {Format::png, Format::svg, Format::text}))
    refuse({}, "--spacetime needs a file to draw in", "add --out history.png, or .svg or .txt");
  if (flags.checkpoint && !any_of(targets, {Format::snapshot}))
    refuse({}, "--checkpoint needs a snapshot to rewrite", "add --out saved.yaml");
  if (flags.scale && !any_of(targets, {Format::png, Format::svg, Format::gif}))
    report({.message = "--scale does nothing without a picture for --out", .severity = Severity::warning});
  if (flags.fps && !any_of(targets, {Format::gif}))
    report({.message = "--fps does nothing without a .gif for --out", .severity = Severity::warning});
}

void check_path(const Target& target) {
  try {
    output::check_writable(target.path);
  } catch (const InputError& error) {
    refuse(target.span, error.diagnostics().front().message, error.diagnostics().front().hint);
  }
}

void check_paths(const std::vector<Target>& targets, const WorldFlags& world, const document::Document& document) {
  for (auto target = targets.begin(); target != targets.end(); ++target) {
    world.refuse_to_replace(target->path, target->span, document, document.state && target->format == Format::snapshot);
    check_path(*target);
    if (std::any_of(targets.begin(), target,
                    [&](const Target& other) { return output::same_file(other.path, target->path); }))
      refuse(target->span, "two outputs would be written to this one file", "give each a name of its own");
  }
}

}  // namespace

void OutputFlags::declare(Arguments& arguments) {
  arguments.texts("--out", "FILE", out,
                  "Write the last state (.txt .rle .cells .mc .png .svg), a snapshot (.yaml .json) or the whole run "
                  "(.gif .csv); repeatable");
  arguments.text("--chart", "FILE.svg", chart, "Draw the world's charts, or its populations and measures");
  arguments.text("--occupants", "FILE.csv", occupants, "List each occupant's position, id and fields");
  arguments.text("--checkpoint", "N", checkpoint, "Rewrite the snapshot every N steps");
  arguments.text("--scale", "N", scale, "Pixels a cell; 1/N averages cells");
  arguments.text("--fps", "N", fps, "Frames a second in a .gif; default: 20");
  arguments.toggle("--spacetime", spacetime, "Draw a one-row world's history, with time running down");
}

bool OutputFlags::writes_fields() const { return any_of(read_targets(*this), {Format::occupants, Format::snapshot}); }

void OutputFlags::check(const WorldFlags& world, const document::Document& document) const {
  const std::vector<Target> targets = read_targets(*this);
  check_shaping(*this, targets);
  check_paths(targets, world, document);
  for (const Target& target : targets) output::refuse_if_sweep_writes(target.path);
}

void check_table_and_chart(const std::optional<std::string>& table, const std::optional<std::string>& chart,
                           const WorldFlags& world, const document::Document& document) {
  std::vector<Target> targets;
  if (table) targets.push_back(read_named("--out", *table, ".csv", Format::table));
  if (chart) targets.push_back(read_named("--chart", *chart, ".svg", Format::chart));
  check_paths(targets, world, document);
}

std::optional<std::int64_t> OutputFlags::read_checkpoint() const {
  if (!checkpoint) return std::nullopt;
  return read_whole_number(flag_text("--checkpoint", *checkpoint), "the interval", 1, max_steps);
}

Outputs OutputFlags::open(const WorldFlags& world, const document::Document& document, const ir::Program& program,
                          const Recording& recording, std::uint64_t memory_left) const {
  if (spacetime && program.grid.open)
    refuse({}, "--spacetime is for a world of one row, and this one is an open plane", "give it --edges wall or wrap");
  if (spacetime && program.grid.height != 1) {
    refuse({}, fmt::format("--spacetime is for a world of one row, and this one has {}", program.grid.height),
           "for its history, use --out FILE.gif");
  }
  output::PictureOptions options = read_picture_options(*this);
  options.max_memory = memory_left;
  const std::int64_t every = recording.every.value_or(1);
  const std::int64_t records = picture::blocks_in(recording.last, every) - recording.first / every + 1;
  const When for_grids = spacetime ? When::each_record : When::last_step;
  Outputs outputs;
  for (const auto& [path, span, format] : read_targets(*this)) {
    const output::Still still = format == Format::png ? output::Still::png : output::Still::svg;
    switch (format) {
      case Format::text: outputs.add(output::text_recorder(path), for_grids); break;
      case Format::png:
      case Format::svg:
        outputs.add(spacetime ? spacetime_recorder(path, program, still, options, records)
                              : still_recorder(path, program, still, options),
                    for_grids);
        break;
      case Format::gif: outputs.add(gif_recorder(path, program, options), When::each_record); break;
      case Format::table: outputs.add(output::table_recorder(path, program), When::each_record); break;
      case Format::snapshot: outputs.add(std::make_unique<SnapshotRecorder>(path, document), When::checkpoints); break;
      case Format::pattern:
        outputs.add(pattern_recorder(path, pattern_export(span, world, document, program)), When::last_step);
        break;
      case Format::chart: outputs.add(output::chart_recorder(path, program), When::each_record); break;
      case Format::occupants:
        outputs.add(output::occupants_recorder(path, program), recording.every ? When::each_record : When::last_step);
        break;
    }
  }
  return outputs;
}

}  // namespace gridrule::cli
