#include "dsl/syntax/expression_reader.hpp"

#include "dsl/source/diagnostic.hpp"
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
    : heads_(operators.begin(), operators.end()) {
  for (const std::string& name : operators) {
    if (looks_namespaced(name)) namespaced_.push_back(name);
  }
}

Expr ExpressionReader::expression(const Data& data) {
  if (data.kind != Data::Kind::text) return spell(data, true);
  refuse_if_cut_by_comment(data);
  return parse_text_spelling(data, count_);
}

bool ExpressionReader::is_call(const Data& data) const {
  if (data.kind != Data::Kind::list || data.items().empty() || data.items().front().kind != Data::Kind::text) {
    return false;
  }
  const std::string& head = data.items().front().text;
  if (heads_.contains(head) || looks_namespaced(head)) return true;
  return head.find('.') != std::string::npos && is_name(head) && closest(head, namespaced_);
}

Expr ExpressionReader::spell(const Data& data, bool with_calls) {
  refuse_if_missing(data);
  count_.add(1, data.span);
  switch (data.kind) {
    case Data::Kind::truth: return {.kind = Expr::Kind::truth, .span = data.span, .number = data.number};
    case Data::Kind::number:
      return {.kind = Expr::Kind::number, .span = data.span, .number = representable(data.number, data.span)};
    case Data::Kind::text: return spell_text(data);
    case Data::Kind::list: return spell_list(data, with_calls);
    case Data::Kind::mapping: return spell_record(data);
    default: return {.span = data.span};
  }
}

Expr ExpressionReader::spell_list(const Data& list, bool with_calls) {
  refuse_if_commas_missing(list);
  Expr expr{.kind = Expr::Kind::list, .span = list.span};
  std::span<const Data> items = list.items();
  if (with_calls && is_call(list)) {
    expr.kind = Expr::Kind::call;
    expr.text = items.front().text;
    expr.operator_span = items.front().span_of(0, expr.text.size());
    items = items.subspan(1);
  }
  expr.items.reserve(items.size());
  for (const Data& item : items) expr.items.push_back(spell(item, with_calls));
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
