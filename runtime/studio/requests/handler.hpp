// Answers one queue of a page's requests, in WebAssembly or behind the studio's server.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "runtime/studio/requests/presenter.hpp"

namespace gridrule::studio {

class RequestHandler;

struct Export {
  Playback& playback;
  std::int64_t steps = 0;            // Of a record of a whole run.
  std::vector<Diagnostic> warnings;  // Of what the file does not hold.
};

struct Format {
  std::string ending;
  std::string type;
  bool names_step = false;
  std::function<std::string(Export&)> write;
};

// By the names in the protocol.
struct Abilities {
  std::map<std::string, std::function<Message(RequestHandler&, const Message&)>> requests;
  std::map<std::string, Format> formats;
};
// Those of an exported page.
Abilities page_abilities();

class RequestHandler {
 public:
  // `folder` holds the opened file. Without it, no text may name a file.
  RequestHandler(Abilities abilities, const RunOptions& options, std::optional<std::filesystem::path> folder = {});
  RequestHandler(const RequestHandler&) = delete;
  RequestHandler& operator=(const RequestHandler&) = delete;

  // Whatever goes wrong is told in the reply.
  std::string answer(std::string_view request);

  // For those who answer requests. `answer` explains what these throw.
  struct Sent {
    SourcePtr source;
    std::optional<std::filesystem::path> folder;
  };
  const Sent& receive(const Data& source);
  Presenter& presenter();
  Message open(const Message& request);
  Message export_file(const Message& request);

 private:
  Abilities abilities_;
  RunOptions options_;
  std::optional<std::filesystem::path> folder_;
  Sent sent_;  // The latest, good or bad.
  std::unique_ptr<Presenter> presenter_;
};

}  // namespace gridrule::studio
