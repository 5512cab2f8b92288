// Reads the command line, and turns what goes wrong into a message and an exit status.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <functional>

#include "dsl/check/check.hpp"
#include "dsl/source/text.hpp"
#include "runtime/cli/commands.hpp"
#include "runtime/cli/console.hpp"
#include "runtime/simulation/simulation.hpp"

namespace gridrule::cli {
namespace {

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "gridrule " GRIDRULE_VERSION);
    app_.require_subcommand(0, 1);
    app_.allow_extras();
    app_.footer("WORLD is a file, - for standard input, or an example's name. To begin: gridrule run life");

    CLI::App* run_command = command("run", "Run a world", [this] { return run(run_); });
    run_command->add_option("WORLD", run_.world, "The world to run")->required()->type_name("");
    text(run_command, "--steps", "N", run_.steps, "Steps to take; default: the file's, else 100");
    texts(run_command, "--set", "NAME=VALUE", run_.overrides.params, "Change a param; repeatable");
    text(run_command, "--size", "WxH", run_.overrides.size, "Change the size");
    text(run_command, "--edges", "KIND", run_.overrides.edges, "wall, wrap, or one for each axis: wrap,wall");
    text(run_command, "--start", "FILE", run_.overrides.start, "Start from this map (.txt), centred");
    texts(run_command, "--event", "EVENT", run_.events, "STEP:click:X,Y or STEP:key:NAME; repeatable");
    text(run_command, "--print", "WHAT", run_.print, "grid (the default), summary or none");
    text(run_command, "--every", "N", run_.every, "Print the first step, each Nth and the last");
    add_engine_flags(run_command);

    add_worlds(command("check", "Report every error and warning, without running", [this] { return check(worlds_); }));
    add_engine_flags(
        add_worlds(command("test", "Run the tests in world files", [this] { return test(worlds_, run_.engine); })));

    CLI::App* eval_command = command("eval", "Print an expression's value as JSON",
                                     [this] { return eval(subject_, context_, run_.engine); });
    eval_command->add_option("RULE", subject_, "In the list spelling if it begins with [")->required()->type_name("");
    text(eval_command, "--context", "JSON", context_, "A record whose entries the rule can read");
    add_engine_flags(eval_command);

    command("list", "List the bundled examples", list);
    CLI::App* new_command = command("new", "Copy an example, to edit", [this] { return new_world(subject_, path_); });
    new_command->add_option("NAME", subject_, "The example")->required()->type_name("");
    text(new_command, "PATH", "", path_, "Default: NAME.yaml. Never overwrites");
    text(command("help", "Explain a command or an operator; 'help operators' lists those", [this] { return help(); }),
         "TOPIC", "", subject_, "A command or an operator");
  }

  ExitStatus execute(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::CallForVersion& version) {
      print(std::string(version.what()) + "\n");
      return success;
    } catch (const CLI::Success&) {
      print(app_.help());
      return success;
    } catch (const CLI::ParseError& error) {
      refuse({}, error.what(), see_help());
    }
    if (const auto extras = app_.remaining(true); !extras.empty()) refuse_extra(extras[0]);
    if (chosen_) return chosen_();
    note(app_.help());
    return bad_input;
  }

 private:
  CLI::App* command(const std::string& name, const std::string& about, std::function<ExitStatus()> action) {
    return app_.add_subcommand(name, about)->callback([this, action = std::move(action)] { chosen_ = action; });
  }

  template <class Text>
  static void text(CLI::App* command, const std::string& name, const std::string& shown, Text& into,
                   const std::string& about) {
    command->add_option_function<std::string>(
               name, [&into](const std::string& given) { into = given; }, about)
        ->type_name(shown)
        ->multi_option_policy(name.starts_with('-') ? CLI::MultiOptionPolicy::TakeLast : CLI::MultiOptionPolicy::Throw);
  }

  static void texts(CLI::App* command, const std::string& name, const std::string& shown,
                    std::vector<std::string>& into, const std::string& about) {
    command->add_option(name, into, about)->type_name(shown)->allow_extra_args(false);
  }

  CLI::App* add_worlds(CLI::App* command) {
    command->add_option("WORLD", worlds_, "One or more")->required()->type_name("");
    return command;
  }

  void add_engine_flags(CLI::App* command) {
    EngineFlags& flags = run_.engine;
    text(command, "--seed", "N", flags.seed, "Fixes every random choice");
    text(command, "--engine", "NAME", flags.engine, "auto (the default), reference or native");
    text(command, "--threads", "N", flags.threads, "Default: all cores");
    text(command, "--max-memory", "SIZE", flags.max_memory, "Such as 2G; default: half the machine's");
  }

  [[nodiscard]] std::vector<std::string> command_names() const {
    std::vector<std::string> names;
    for (const CLI::App* each : app_.get_subcommands([](const CLI::App*) { return true; }))
      names.push_back(each->get_name());
    return names;
  }

  [[nodiscard]] std::string see_help() const {
    const auto used = app_.get_subcommands();
    return fmt::format("see 'gridrule help{}'", used.empty() ? "" : " " + used[0]->get_name());
  }

  [[noreturn]] void refuse_extra(const std::string& extra) const {
    const auto used = app_.get_subcommands();
    if (used.empty() && !extra.starts_with('-')) {
      const bool is_file = extra.find('.') != std::string::npos;
      refuse({}, "unknown command " + in_quotes(extra),
             is_file ? "to run it: gridrule run " + extra : did_you_mean(extra, command_names(), see_help()));
    }
    std::vector<std::string> flags;
    for (const CLI::Option* option : (used.empty() ? &app_ : used[0])->get_options())
      flags.push_back(option->get_name());
    refuse({}, fmt::format("{} {}", extra.starts_with('-') ? "unknown flag" : "unexpected argument", in_quotes(extra)),
           did_you_mean(extra.substr(0, extra.find('=')), flags, see_help()));
  }

  ExitStatus help() {
    const std::string topic = subject_;
    app_.clear();
    std::vector<std::string> topics = command_names();
    if (topic.empty()) {
      print(app_.help());
    } else if (std::ranges::count(topics, topic) > 0) {
      print(app_.get_subcommand(topic)->help("gridrule"));
      help_for_operator(topic);  // `list` is both.
    } else if (!help_for_operator(topic)) {
      std::ranges::copy(gridrule::check::operator_names(), std::back_inserter(topics));
      refuse({}, "there is no command or operator " + in_quotes(topic),
             did_you_mean(topic, topics, "'gridrule help operators' lists the operators"));
    }
    return success;
  }

  CLI::App app_{"Write how species behave on a grid, and run it.", "gridrule"};
  std::function<ExitStatus()> chosen_;
  RunFlags run_;
  std::vector<std::string> worlds_;
  std::string subject_;
  std::string context_ = "{}";
  std::optional<std::string> path_;
};

ExitStatus execute(int argc, char** argv) {
  try {
    const ExitStatus status = CommandLine().execute(argc, argv);
    flush_output();
    return status;
  } catch (const OutputClosed&) {
    return success;
  } catch (const InputError& error) {
    report(error.diagnostics());
    return bad_input;
  } catch (const RunError& error) {
    report(error.diagnostic());
    return rule_failed;
  } catch (const std::bad_alloc&) {
    report(Diagnostic{.message = "the machine has no more memory to give", .hint = "make the world smaller"});
    return rule_failed;
  } catch (const std::exception& error) {
    report(Diagnostic{.message = fmt::format("a fault of gridrule's own: {}", error.what()),
                      .hint = "please report it, with the world's file"});
    return own_fault;
  }
}

}  // namespace
}  // namespace gridrule::cli

int main(int argc, char** argv) {
  std::signal(SIGPIPE, SIG_IGN);
  return gridrule::cli::execute(argc, argv);
}
