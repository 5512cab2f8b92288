#include "dsl/source/limits.hpp"
#include "dsl/syntax/make_data.hpp"
#include "dsl/syntax/spell.hpp"

namespace gridrule {
namespace {

using Kind = Expr::Kind;

// The keys around an expression count towards the limit on nesting.
constexpr int deepest_key = 12;

std::optional<Data> spell(const Expr& expr, const ExpressionReader& reader, bool with_calls);

std::optional<Data> spell_list(const Expr& expr, const ExpressionReader& reader, bool with_calls) {
  std::vector<Data> items;
  if (expr.kind == Kind::call) items.push_back(text_data(expr.text));
  for (const Expr& item : expr.items) {
    std::optional<Data> spelt = spell(item, reader, with_calls);
    if (!spelt) return std::nullopt;
    items.push_back(*std::move(spelt));
  }
  Data list = list_data(std::move(items));
  if ((with_calls && reader.is_call(list)) != (expr.kind == Kind::call)) return std::nullopt;
  return list;
}

std::optional<Data> spell_record(const Expr& record, const ExpressionReader& reader) {
  Mapping entries;
  for (std::size_t i = 0; i + 1 < record.items.size(); i += 2) {
    std::optional<Data> value = spell(record.items[i + 1], reader, false);
    if (!value) return std::nullopt;
    entries.add(record.items[i].text, *std::move(value));
  }
  return entries.finish();
}

std::optional<Data> spell(const Expr& expr, const ExpressionReader& reader, bool with_calls) {
  switch (expr.kind) {
    case Kind::nil: return null_data();
    case Kind::truth: return truth_data(expr.number != 0);
    case Kind::number: return number_data(expr.number);
    case Kind::text: return text_data(expr.text);
    case Kind::name: return std::nullopt;
    case Kind::record: return spell_record(expr, reader);
    default: return spell_list(expr, reader, with_calls);
  }
}

}  // namespace

std::optional<Data> to_lists(const Expr& expr, const ExpressionReader& reader) {
  std::optional<Data> data = spell(expr, reader, true);
  if (!data || expr.kind == Kind::text || data->height > max_nesting - deepest_key) return std::nullopt;
  return data;
}

}  // namespace gridrule
