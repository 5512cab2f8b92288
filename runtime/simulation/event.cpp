#include "runtime/simulation/event.hpp"

#include <fmt/format.h>

#include "dsl/source/limits.hpp"
#include "dsl/source/text.hpp"
#include "runtime/simulation/loading.hpp"

namespace gridrule {

ScheduledEvent read_event(const Span& text, const ir::Program& program) {
  const std::string_view written = std::string_view(text.source->text).substr(text.begin, text.end - text.begin);
  const auto part = [&](std::size_t begin, std::size_t end) {
    return Span{text.source, text.begin + begin, text.begin + end};
  };
  const std::size_t first = written.find(':');
  const std::string_view rest = first != std::string_view::npos ? written.substr(first + 1) : "";
  const std::size_t comma = written.find(',');
  const std::string_view key = "key:";
  const std::string_view click = "click:";
  const bool is_key = rest.starts_with(key) && rest != key;
  if (!is_key && (!rest.starts_with(click) || comma == std::string_view::npos)) {
    refuse(text, "an event is STEP:click:X,Y or STEP:key:NAME", "for example 0:click:3,4 or 10:key:space");
  }
  ScheduledEvent event{
      .step = read_whole_number(part(0, first), "an event's step", 0, max_steps), .name = "click", .span = text};
  if (is_key) {
    event.name = fmt::format("key {}", rest.substr(key.size()));
    return event;
  }
  const Word x = read_whole_number(part(first + 1 + click.size(), comma), "a click's x", 0, program.grid.width - 1);
  event.cell = {x, read_whole_number(part(comma + 1, written.size()), "a click's y", 0, program.grid.height - 1)};
  return event;
}

std::optional<Diagnostic> unanswered(const ScheduledEvent& event, const ir::Program& program) {
  std::vector<std::string> answered;
  for (const ir::Layer& layer : program.layers) {
    if (layer.events.contains(event.name)) return std::nullopt;
    for (const auto& other : layer.events) answered.push_back(other.first);
  }
  return Diagnostic{.span = event.span,
                    .message = fmt::format("no species answers {}", in_quotes(event.name)),
                    .hint = did_you_mean(event.name, answered, "add it under a species' 'events'"),
                    .severity = Severity::warning};
}

}  // namespace gridrule
