// Rules, their actions, and the events that run them.
#include <fmt/format.h>

#include <sstream>

#include "dsl/document/parts.hpp"
#include "dsl/document/values.hpp"
#include "dsl/source/text.hpp"
#include "dsl/syntax/repeats.hpp"
#include "dsl/syntax/unquoted.hpp"

namespace gridrule::document {
namespace {

// A list headed by an operator is one call, and any other is a sequence.
std::span<const Data> sequence_of(const Reader& reader, const Data& data) {
  if (reader.expressions.is_call(data)) return {&data, 1};
  refuse_if_commas_missing(data);
  return one_or_many(data);
}

Rule read_rule(Reader& reader, const Data& data) {
  Rule rule{.span = data.span};
  if (data.kind != Data::Kind::mapping) {
    rule.actions.push_back(reader.expression(data));
    return rule;
  }
  reader.read_keys(data, "a rule",
                   {
                       {"name", [&](const Data& value) { rule.name = read_prose(value); }},
                       {"neighbours", [&](const Data& value) { rule.neighbours = reader.expression(value); }},
                       {"when", [&](const Data& value) { rule.when = reader.expression(value); }},
                       {"set", [&](const Data& value) { rule.set = reader.bindings(value, "field: EXPRESSION"); }},
                       {"do", [&](const Data& value) { rule.actions = read_actions(reader, value); }},
                   });
  return rule;
}

Name read_event_name(const Data& key) {
  std::istringstream words(key.text);
  std::string kind;
  std::string name;
  std::string more;
  words >> kind >> name >> more;
  if (kind == "click" && name.empty()) return {kind, key.span};
  if (kind == "key" && !name.empty() && more.empty()) return {fmt::format("key {}", name), key.span};
  refuse(key.span, fmt::format("{} is not an event", in_quotes(key.text)),
         did_you_mean(key.text, {"click", fmt::format("key {}", name.empty() ? "space" : name)},
                      "write click, or key and one name, as in 'key space' or 'key r'"));
}

}  // namespace

std::vector<Expr> read_actions(Reader& reader, const Data& data) {
  return reader.read_items(sequence_of(reader, data), [&](const Data& action) {
    if (action.kind == Data::Kind::mapping) {
      refuse_kind(action, "an action",
                  "write a call, such as (set energy 1); keys like 'when' and 'set' belong to a rule");
    }
    return reader.expression(action);
  });
}

std::vector<Rule> read_rules(Reader& reader, const Data& data) {
  return reader.read_items(sequence_of(reader, data), [&](const Data& rule) { return read_rule(reader, rule); });
}

std::vector<Event> read_events(Reader& reader, const Data& data) {
  UniqueNames names("event");
  return reader.read_entries(data, "click: RULES", [&](const Data& key, const Data& value) {
    Event event{.rules = read_rules(reader, value)};
    event.name = read_event_name(key);
    names.add(event.name.text, key.span);
    return event;
  });
}

}  // namespace gridrule::document
