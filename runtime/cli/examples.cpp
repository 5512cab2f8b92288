// `gridrule list` and `gridrule new`.
#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>

#include "dsl/document/bundled.hpp"
#include "dsl/source/text.hpp"
#include "runtime/cli/command.hpp"
#include "runtime/cli/console.hpp"
#include "runtime/simulation/loading.hpp"

namespace gridrule::cli {
namespace {

std::string first_sentence(const std::string& text) {
  return text.substr(0, std::min(text.find(". "), text.find('\n')));
}

void write_new_file(const std::string& path, std::string_view text) {
  std::FILE* file = std::fopen(path.c_str(), "wbx");
  if (file == nullptr && errno == EEXIST)
    refuse({}, fmt::format("{} is already there", in_quotes(path)), "give another name: gridrule new EXAMPLE PATH");
  const bool written = file != nullptr && std::fwrite(text.data(), 1, text.size(), file) == text.size();
  if (file != nullptr && std::fclose(file) == 0 && written) return;
  const std::string reason = std::generic_category().message(errno);
  if (file != nullptr) std::remove(path.c_str());
  refuse({}, fmt::format("cannot write {}: {}", in_quotes(path), reason));
}

ExitStatus list() {
  std::size_t widest = 0;
  for (const document::BundledFile& example : document::bundled_examples())
    widest = std::max(widest, example.name.size());
  for (const document::BundledFile& example : document::bundled_examples()) {
    std::string about =
        first_sentence(read_world(make_source(std::string(example.file_name), example.text)).description);
    if (about.ends_with('.')) about.pop_back();
    print(fmt::format("{:{}}  {}\n", example.name, widest, about));
  }
  return success;
}

ExitStatus new_world(const std::string& example, const std::optional<std::string>& path) {
  const document::BundledFile* found = document::find_bundled(document::bundled_examples(), example);
  if (found == nullptr) {
    std::vector<std::string> names;
    for (const document::BundledFile& known : document::bundled_examples()) names.emplace_back(known.name);
    refuse(
        {}, fmt::format("there is no example {}", in_quotes(example)),
        did_you_mean(example, names,
                     "'gridrule list' shows them; 'gridrule new life mine.yaml' copies one under a name of your own"));
  }
  std::filesystem::path target = path.value_or(std::string(found->file_name));
  std::error_code unreadable;
  if (path && std::filesystem::is_directory(target, unreadable)) target /= found->file_name;
  write_new_file(target.string(), found->text);
  print(fmt::format("wrote {0}; run it with: gridrule run {0}\n", printable(target.string())));
  return success;
}

}  // namespace

Action list_command(Arguments& /*arguments*/) { return list; }

Action new_command(Arguments& arguments) {
  const auto example = std::make_shared<std::string>();
  const auto path = std::make_shared<std::optional<std::string>>();
  arguments.required("NAME", *example, "The example");
  arguments.text("PATH", "", *path, "Default: NAME.yaml. Never overwrites");
  return [example, path] { return new_world(*example, *path); };
}

}  // namespace gridrule::cli
