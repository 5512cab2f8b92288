// `gridrule studio`.
#include <unistd.h>

#include <filesystem>

#include "dsl/source/bytes.hpp"
#include "runtime/cli/console.hpp"
#include "runtime/cli/shared_flags.hpp"
#include "runtime/studio/abilities.hpp"
#include "runtime/studio/html.hpp"
#include "runtime/studio/server/opened_file.hpp"
#include "runtime/studio/server/server.hpp"
#include "runtime/support/process.hpp"

namespace gridrule::cli {
namespace {

constexpr std::int64_t last_port = 65'535;

struct StudioFlags {
  std::optional<std::string> world;
  Overrides overrides;
  EngineFlags engine;
  std::optional<std::string> port;
  bool no_open = false;
};

// A world's file opens with its mistakes, which the studio is the place to mend.
void open_world(const std::string& world, Overrides overrides, studio::Setup& setup) {
  overrides.max_memory = setup.options.max_memory;
  setup.rule_folders = WorldFlags{world, overrides}.rule_folders();
  std::error_code unreadable;
  if (world == "-") {
    const std::string bytes = read_bytes("/dev/stdin");
    const SourcePtr converted = studio::converted_to_text("<stdin>", bytes, std::nullopt, overrides);
    setup.source = converted ? converted : make_source("world.yaml", bytes);
  } else if (std::filesystem::is_regular_file(world, unreadable)) {
    setup.source =
        studio::converted_to_text(world, read_bytes(world), std::filesystem::absolute(world).parent_path(), overrides);
    if (setup.source) return;
    setup.source = studio::read_opened(world);
    setup.file = world;
    // This refuses it.
    if (overrides.rule) read_world(world, overrides);
  } else {
    const SourcePtr source = read_world(world, overrides).source;
    setup.source = make_source(source->name.starts_with('<') ? "world.yaml" : source->name, source->text);
  }
}

void read_params(const StudioFlags& flags, studio::Setup& setup) {
  if (flags.overrides.params.empty()) return;
  if (!flags.world) refuse({}, "--set changes a param of a world", "name the world");
  document::Document document = setup.file ? read_world(*flags.world) : read_world(setup.source);
  apply({.params = flags.overrides.params}, document);
  for (const std::string& param : flags.overrides.params)
    setup.params[param.substr(0, param.find('='))] = param.substr(param.find('=') + 1);
}

ExitStatus run_studio(const StudioFlags& flags) {
  studio::require_page("the studio");
  studio::Setup setup{.options = flags.engine.read()};
  const std::int64_t port =
      flags.port ? read_whole_number(flag_text("--port", *flags.port), "a port", 0, last_port) : 0;
  if (flags.world) open_world(*flags.world, flags.overrides, setup);
  read_params(flags, setup);
  studio::Server server(std::move(setup), static_cast<int>(port));
  print(server.address() + "\n");
  flush_output();
  if (isatty(STDERR_FILENO) != 0) note("The studio is at that address. Ctrl-C ends it.\n");
  if (!flags.no_open) support::open_in_browser(server.single_use_address());
  server.serve();
  return interrupted;
}

}  // namespace

Action studio_command(Arguments& arguments) {
  const auto flags = std::make_shared<StudioFlags>();
  arguments.text("WORLD", "", flags->world, "A world file to edit, a pattern file, an example's name, or a share code");
  arguments.text("--port", "N", flags->port, "Default: any free one");
  arguments.toggle("--no-open", flags->no_open, "Only print the address");
  arguments.texts("--set", "NAME=VALUE", flags->overrides.params, "Change a param; repeatable");
  declare_rule_flags(arguments, flags->overrides);
  flags->engine.declare(arguments);
  return [flags] { return run_studio(*flags); };
}

}  // namespace gridrule::cli
