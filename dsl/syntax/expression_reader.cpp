#include "dsl/syntax/expression_reader.hpp"

#include <algorithm>

#include "dsl/source/diagnostic.hpp"
#include "dsl/syntax/json.hpp"
#include "dsl/syntax/make_data.hpp"
#include "dsl/syntax/text_spelling.hpp"
#include "dsl/syntax/unquoted.hpp"
#include "dsl/syntax/words.hpp"

namespace gridrule {
namespace {

// As in "boolean.Xor", but not "a.txt", "photo.JPG" or "Mr.Smith".
bool looks_namespaced(std::string_view head) {
  const auto is_capital = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
  constexpr std::string_view small = "abcdefghijklmnopqrstuvwxyz";
  const std::size_t dot = head.find_first_not_of(small);
  if (dot == 0 || dot == std::string_view::npos || head[dot] != '.') return false;
  const std::string_view name = head.substr(dot + 1);
  return is_name(name) && is_capital(name.front()) && name.find('.') == std::string_view::npos &&
         name.find_first_of(small) != std::string_view::npos;
}

// The operators of the first release. Ruler's names, which have a dot, have stayed the same.
constexpr std::string_view first_operators =
    " != * + - / < <= = > >= abs add and around at at-least at-most atan2 become best between by-table by-tree "
    "ceil cell chance changed clamp collect concat cond cos count die disc distance div do dx dy equal exp field "
    "filter find find-all first floor for greater height if in join length less let list log look lower max "
    "max-by mean min min-by mix mod moore move mul my nearest neighbors neighbours normal not not-equal offset on "
    "or pi pick pow push ramp random random-int range ray rgb round set shaped sin sort sort-by spawn sqrt step "
    "sub sum swap toward turn value von-neumann when where width with x y ";

bool is_later_operator(const std::string& name) {
  return name.find('.') == std::string::npos && first_operators.find(" " + name + " ") == std::string_view::npos;
}

// Empty unless it is a list that begins with a text.
std::string_view head_of(const Data& data) {
  if (data.kind != Data::Kind::list || data.items().empty() || data.items().front().kind != Data::Kind::text) return {};
  return data.items().front().text;
}

// From places in a scalar's text to places in its file.
void place_within(const Data& scalar, Expr& expr) {
  for (Span* span : {&expr.span, &expr.operator_span}) *span = scalar.span_of(span->begin, span->end);
  for (Expr& item : expr.items) place_within(scalar, item);
}

Expr spell_text(const Data& text) {
  refuse_if_curly_quoted(text);
  refuse_if_unicode_minus(text);
  if (text.is_unquoted_text() && text.text.starts_with('(') && text.text.ends_with(')')) {
    refuse(text.span, "inside a list or a record this is only text, and would never be evaluated",
           "write the whole expression in one spelling, as in (list (f x) 2); or put this in quotes if it is text");
  }
  return {.kind = Expr::Kind::text, .span = text.span, .text = text.text};
}

}  // namespace

ExpressionReader::ExpressionReader(const std::vector<std::string>& operators)
    : operators_(operators.begin(), operators.end()) {
  for (const std::string& name : operators) {
    if (looks_namespaced(name)) namespaced_.push_back(name);
  }
}

void ExpressionReader::forget_later_operators() { std::erase_if(operators_, is_later_operator); }

Expr ExpressionReader::expression(const Data& data) {
  if (data.kind != Data::Kind::text) return spell(data, Place::expression);
  if (holds_json_call(data.text)) return spell_json(data);
  refuse_if_cut_by_comment(data);
  return parse_text_spelling(data, count_);
}

// As problock keeps its rules. The text spelling has no commas, and no use for a list of just one of ruler's names.
bool ExpressionReader::holds_json_call(std::string_view text) const {
  const auto take = [&](char sign) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\n"), text.size()));
    if (!text.starts_with(sign)) return false;
    text.remove_prefix(1);
    return true;
  };
  if (!take('[') || !take('"')) return false;
  const std::string head(text.substr(0, text.find('"')));
  text.remove_prefix(head.size());
  const Data call = list_data({text_data(head)});
  return take('"') && is_call(call) && (take(',') || (is_ruler_call(call) && take(']')));
}

Expr ExpressionReader::spell_json(const Data& text) {
  Diagnostics mistakes;
  Expr expr;
  const auto json = std::make_shared<const Source>(Source{.text = text.text});
  mistakes.attempt([&] { expr = spell(parse_json(json, mistakes), Place::expression); });
  if (mistakes.has_errors()) {
    const Diagnostic first = mistakes.sorted().front();
    refuse(text.span_of(first.span.begin, first.span.end), first.message, first.hint);
  }
  place_within(text, expr);
  return expr;
}

bool ExpressionReader::is_call(const Data& data, Place place) const {
  if (place != Place::expression && place != Place::ruler_data) return false;
  const std::string head(head_of(data));
  const bool is_headed = operators_.contains(head) || functions_.contains(head) || looks_namespaced(head) ||
                         (head.find('.') != std::string::npos && is_name(head) && closest(head, namespaced_));
  if (!is_headed || place == Place::expression) return is_headed;
  // ruler evaluates nothing within data, so a list that holds a call was not written for it.
  return is_ruler_call(data) || std::ranges::any_of(data.items(), [&](const Data& item) { return is_call(item); });
}

// Misspelt ones too, which are to be refused.
bool ExpressionReader::is_ruler_call(const Data& call) const {
  const std::string_view head = head_of(call);
  const std::size_t dot = head.find('.');
  const auto is_akin = [&](const std::string& name) { return name.starts_with(head.substr(0, dot + 1)); };
  return dot != std::string_view::npos && (std::ranges::any_of(namespaced_, is_akin) || closest(head, namespaced_));
}

ExpressionReader::Place ExpressionReader::place_under(const std::string& head, std::size_t argument) const {
  if (functions_.contains(head)) return Place::expression;
  if (head == "by-table" && argument == 0) return Place::table_bindings;
  if ((head == "by-table" && argument > 1) || (head == "by-tree" && argument > 0) ||
      (head == "shaped" && argument == 1))
    return Place::table;
  const bool takes_list = head == "array.Length" || head == "condition.Equal" ||
                          ((head == "condition.In" || head == "basic.Field") && argument == 1);
  return takes_list ? Place::ruler_data : Place::expression;
}

ExpressionReader::Place ExpressionReader::place_in(const Data& call, std::size_t argument) const {
  const std::string& head = call.items().front().text;
  const Place place = place_under(head, argument);
  if (place != Place::ruler_data || head != "condition.Equal") return place;
  if (call.items().size() != 3) return Place::expression;
  // Only another list can equal a list, so [count, alive] stays a call beside 3.
  const Data& other = call.items()[2 - argument];
  const bool may_be_list =
      head_of(other).starts_with("basic.") || (other.kind == Data::Kind::list && !is_call(other, place));
  return may_be_list ? place : Place::expression;
}

bool ExpressionReader::has_table_head(const Data& list) {
  const std::string_view head = head_of(list);
  return head == "list" || ((head == "field" || head == "basic.Field") && list.items().size() == 2 &&
                            list.items().back().kind == Data::Kind::text);
}

Expr ExpressionReader::spell(const Data& data, Place place) {
  refuse_if_missing(data);
  count_.add(1, data.span);
  switch (data.kind) {
    case Data::Kind::truth: return {.kind = Expr::Kind::truth, .span = data.span, .number = data.number};
    case Data::Kind::number:
      return {.kind = Expr::Kind::number, .span = data.span, .number = representable(data.number, data.span)};
    case Data::Kind::text: return spell_text(data);
    case Data::Kind::list: return spell_list(data, place);
    case Data::Kind::mapping: return spell_record(data);
    default: return {.span = data.span};
  }
}

Expr ExpressionReader::spell_call(const Data& call) {
  const Data& head = call.items().front();
  Expr expr{.kind = Expr::Kind::call,
            .span = call.span,
            .text = head.text,
            .operator_span = head.span_of(0, head.text.size())};
  met_later_operator_ = met_later_operator_ || (!functions_.contains(head.text) && is_later_operator(head.text));
  expr.items.reserve(call.items().size() - 1);
  for (const Data& item : call.items().subspan(1)) expr.items.push_back(spell(item, place_in(call, expr.items.size())));
  return expr;
}

Expr ExpressionReader::spell_list(const Data& list, Place place) {
  refuse_if_commas_missing(list);
  if (is_call(list, place)) return spell_call(list);
  if (as_first_release_ && place == Place::ruler_data && is_call(list)) {
    first_release_differed_ = true;
    Expr call = spell_call(list);
    call.number = 1;
    return call;
  }
  std::span<const Data> items = list.items();
  if (place == Place::table && has_table_head(list)) {
    if (head_of(list) != "list") return spell_text(items.back());
    items = items.subspan(1);
  }
  Expr expr{.kind = Expr::Kind::list, .span = list.span};
  expr.items.reserve(items.size());
  for (const Data& item : items)
    expr.items.push_back(spell(item, place == Place::table_bindings ? Place::table : place));
  return expr;
}

Expr ExpressionReader::spell_record(const Data& mapping) {
  Expr record{.kind = Expr::Kind::record, .span = mapping.span};
  for (const auto& [key, value] : mapping.entries()) {
    count_.add(1, key.span);
    record.items.push_back({.kind = Expr::Kind::text, .span = key.span, .text = key.text});
    record.items.push_back(constant(value));
  }
  return record;
}

}  // namespace gridrule
