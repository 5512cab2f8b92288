#include "dsl/check/operators/operators.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "dsl/check/check.hpp"
#include "dsl/check/values/convert.hpp"
#include "dsl/check/values/locals.hpp"

namespace gridrule::check {
namespace {

const std::map<std::string, const Operator*, std::less<>>& operators_by_name() {
  static const auto table = [] {
    std::map<std::string, const Operator*, std::less<>> rows;
    for (const Topic& topic : operator_topics()) {
      for (const Operator& row : topic.operators) {
        for (const std::string& name : row.each_name())
          ensure(rows.emplace(name, &row).second, "operator names differ");
      }
    }
    return rows;
  }();
  return table;
}

[[noreturn]] void refuse_operator(const Model& model, const Expr& call) {
  std::vector<std::string> known = operator_names();
  for (const auto& function : model.functions) known.push_back(function.first);
  std::string hint =
      did_you_mean(call.text, known, "'gridrule help operators' lists them; add your own under 'define'");
  if (call.text == "==") hint = "did you mean '='?";
  if (model.names.contains(call.text)) {
    hint = call.items.empty() ? fmt::format("a variable or species is written without brackets: {}", call.text)
                              : fmt::format("the operator comes first, as in (> {} 5)", call.text);
  }
  refuse(undeclared(call.operator_span, "unknown operator", call.text, hint));
}

}  // namespace

std::vector<Topic> operator_topics() {
  return {{"Numbers", number_operators()},
          {"Comparing and choosing", logic_operators()},
          {"Lists", list_operators()},
          {"Loops", loop_operators()},
          {"Statistics", statistics_operators()},
          {"Chance", chance_operators()},
          {"Texts, records and colours", data_operators()},
          {"Positions and directions", view_operators()},
          {"Vectors and exact places", vector_operators()},
          {"Looking around", query_operators()},
          {"Paths and clusters", path_operators()},
          {"Shapes and tables", table_operators()},
          {"Actions", action_operators()}};
}

std::vector<std::string> Operator::each_name() const {
  std::vector<std::string> all;
  for (std::size_t begin = 0, end = 0; begin < names.size(); begin = end + 1) {
    end = std::min(names.find(' ', begin), names.size());
    all.emplace_back(names.substr(begin, end - begin));
  }
  return all;
}

std::string Operator::form(std::string_view name) const {
  return fmt::format("({}{}{})", name, signature.most() == 0 ? "" : " ", signature.text());
}

std::vector<std::string> operator_names() {
  std::vector<std::string> names;
  for (const auto& row : operators_by_name()) names.push_back(row.first);
  return names;
}

const Operator* find_operator(std::string_view name) {
  const auto found = operators_by_name().find(name);
  return found != operators_by_name().end() ? found->second : nullptr;
}

std::string main_name(std::string_view name) {
  const Operator* row = find_operator(name);
  return row != nullptr ? row->each_name().front() : std::string(name);
}

std::string ruler_name(std::string_view name) {
  const Operator* row = find_operator(name);
  for (const std::string& other : row != nullptr ? row->each_name() : std::vector<std::string>()) {
    if (other.find('.') != std::string::npos) return other;
  }
  return std::string(name);
}

std::string count_of_arguments(std::size_t count) {
  return count == 0 ? "no arguments" : fmt::format("{} argument{}", count, count == 1 ? "" : "s");
}

void check_form(const Model& model, const Expr& call) {
  if (model.functions.contains(call.text)) return;
  const Operator* row = find_operator(call.text);
  if (row == nullptr) refuse_operator(model, call);
  const std::size_t given = call.items.size();
  const std::size_t least = row->signature.least();
  const std::size_t most = row->signature.most();
  if (given >= least && given <= most) return;
  const std::string_view bound = least == most ? "" : (given < least ? "at least " : "at most ");
  refuse(given > most ? call.items[most].span : call.span,
         fmt::format("'{}' takes {}{}, and is given {}", call.text, bound,
                     count_of_arguments(std::clamp(given, least, most)), given),
         "write " + row->form(call.text));
}

void check_forms(Model& model, const Expr& expr) {
  const bool is_call = expr.kind == Expr::Kind::call;
  if (is_call && model.functions.contains(expr.text)) model.used.insert("(" + expr.text);
  if (is_call && !model.diagnostics.attempt([&] { check_form(model, expr); })) return;
  const Operator* row = is_call ? find_operator(expr.text) : nullptr;
  if (row != nullptr && row->signature.takes(ParameterType::quoted)) return;
  for (std::size_t i = 0; i < expr.items.size(); ++i) {
    const bool binds = row != nullptr && row->signature.type_of(i) == ParameterType::bindings;
    if (!binds) check_forms(model, expr.items[i]);
    for (std::size_t j = 0; binds && j < expr.items[i].items.size(); ++j) check_forms(model, expr.items[i].items[j]);
  }
}

const Operator& operator_for(const Lowering& low, const Expr& call) {
  check_form(low.model, call);
  const Operator& row = *find_operator(call.text);
  if (row.effect != Effect::none) low.require_running(call.operator_span, call.text);
  const bool is_local = changes_its_label(call) && settable_named(low, call.items[0].text) != nullptr;
  if (row.effect == Effect::action && !low.actionless.empty() && !is_local) {
    refuse(call.operator_span, fmt::format("'{}' changes the world, which {} may not", call.text, low.actionless),
           "actions belong in rules");
  }
  return row;
}

Value Call::value(std::size_t index) const {
  Value result = low.lower(expr.items[index]);
  Lowering::require_reachable(result, expr.span);
  return result.list ? detached(low, result, from(index + 1), expr.items[index]) : result;
}

std::vector<Value> Call::values() const {
  std::vector<Value> all;
  all.reserve(size());
  for (std::size_t index = 0; index < size(); ++index) all.push_back(value(index));
  return all;
}

Value Call::as(Kind kind, std::size_t index) const { return convert(low, value(index), kind, expr.items[index]); }

document::Name Call::name(std::size_t index, std::string_view of) const {
  const Expr& written = expr.items[index];
  if (written.kind == Expr::Kind::name || written.kind == Expr::Kind::text) return {written.text, written.span};
  refuse(written.span, fmt::format("'{}' needs the name of {} here", expr.text, of),
         fmt::format("for example {}", find_operator(expr.text)->example));
}

std::vector<std::pair<std::string, const Expr*>> bindings_of(const Call& call) {
  const Expr& written = call[0];
  // In the list spelling, [x, 1] has been read as a call, since `x` is also an operator.
  const bool headed = written.kind == Expr::Kind::call && written.span.source->text[written.span.begin] != '(';
  if ((written.kind != Expr::Kind::list && !headed) || written.items.size() % 2 != (headed ? 1 : 0)) {
    refuse(written.span,
           fmt::format("'{}' begins with names and values in pairs, between square brackets", call.expr.text),
           "write " + find_operator(call.expr.text)->form(call.expr.text));
  }
  std::vector<std::pair<std::string, const Expr*>> pairs;
  if (headed) pairs.emplace_back(written.text, written.items.data());
  for (std::size_t i = pairs.size(); i < written.items.size(); i += 2) {
    const Expr& name = written.items[i];
    if (name.kind != Expr::Kind::name && name.kind != Expr::Kind::text) {
      refuse(name.span, fmt::format("'{}' needs a name here", call.expr.text),
             fmt::format("for example {}", find_operator(call.expr.text)->example));
    }
    pairs.emplace_back(name.text, &written.items[i + 1]);
  }
  return pairs;
}

}  // namespace gridrule::check
