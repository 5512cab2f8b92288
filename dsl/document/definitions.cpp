// Params and functions.
#include <fmt/format.h>

#include <unordered_map>

#include "dsl/document/parts.hpp"
#include "dsl/document/values.hpp"
#include "dsl/source/text.hpp"
#include "dsl/syntax/data_builder.hpp"
#include "dsl/syntax/text_spelling.hpp"
#include "dsl/syntax/words.hpp"

namespace gridrule::document {
namespace {

std::array<double, 2> read_range(const Data& data) {
  const auto ends = read_pair(data, "[lowest, highest]");
  const std::array range{read_number(ends[0]), read_number(ends[1])};
  if (range[0] > range[1]) {
    refuse(data.span, "this range runs backwards", fmt::format("write [{}, {}]", ends[1].text, ends[0].text));
  }
  return range;
}

double read_step(const Data& data) {
  const double step = read_number(data);
  if (step <= 0) refuse(data.span, "a param's step must be above 0", "it is how far a slider moves at a time");
  return step;
}

Param read_param(Reader& reader, const Data& key, const Data& data) {
  Param param{.name = reader.new_name(key, "param")};
  if (data.kind != Data::Kind::mapping) {
    param.value = reader.expression(data);
    return param;
  }
  const bool all_known =
      reader.read_keys(data, "a param",
                       {
                           {"value", [&](const Data& value) { param.value = reader.expression(value); }},
                           {"range", [&](const Data& value) { param.range = read_range(value); }},
                           {"step", [&](const Data& value) { param.step = read_step(value); }},
                           {"doc", [&](const Data& value) { param.doc = read_prose(value); }},
                       });
  if (all_known && data.find("value") == nullptr) {
    refuse(key.span, fmt::format("the param {} has no value", in_quotes(key.text)), "add one: {value: 0.5, ...}");
  }
  return param;
}

class Seen {
 public:
  void add(std::string_view what, const Name& name) {
    const auto [first, fresh] = spans_.emplace(name.text, name.span);
    if (!fresh) throw InputError({repeated(what, name.text, name.span, first->second)});
  }

 private:
  std::unordered_map<std::string, Span> spans_;
};

Function read_signature(const Data& key) {
  if (!key.text.starts_with('(')) {
    refuse(key.span, "a function's name and arguments go in brackets",
           is_name(key.text) ? fmt::format("write ({}):", key.text) : "write (name argument ...):");
  }
  NodeCount count;
  const Expr call = parse_text_spelling(key, count);
  Function function{.name = {call.text, call.operator_span}};
  Seen seen;
  for (const Expr& argument : call.items) {
    if (argument.kind != Expr::Kind::name) {
      refuse(argument.span, "an argument must be a name", "write (name argument ...):");
    }
    seen.add("argument", function.arguments.emplace_back(Name{argument.text, argument.span}));
  }
  return function;
}

}  // namespace

std::vector<Param> read_params(Reader& reader, const Data& data) {
  return reader.read_entries(data, "name: VALUE",
                             [&](const Data& key, const Data& value) { return read_param(reader, key, value); });
}

void announce_functions(Reader& reader, const Data& data) {
  for (const Data::Entry& entry : data.entries()) {
    reader.mistakes.attempt([&] { reader.expressions.add_function(read_signature(entry.key).name.text); });
  }
}

std::vector<Function> read_functions(Reader& reader, const Data& data) {
  Seen seen;
  return reader.read_entries(data, "(name argument ...): EXPRESSION", [&](const Data& key, const Data& value) {
    Expr body = reader.expression(value);
    Function function = read_signature(key);
    seen.add("function", function.name);
    function.body = std::move(body);
    return function;
  });
}

}  // namespace gridrule::document
