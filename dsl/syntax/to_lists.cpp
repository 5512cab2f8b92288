#include <algorithm>

#include "dsl/source/limits.hpp"
#include "dsl/syntax/make_data.hpp"
#include "dsl/syntax/spell.hpp"

namespace gridrule {
namespace {

using Kind = Expr::Kind;
using Place = ExpressionReader::Place;

// The keys around an expression count towards the limit on nesting.
constexpr int deepest_key = 12;

std::optional<Data> spell(const Expr& expr, const ExpressionReader& reader, Place place);

// Whether one of ruler's operators would take a call in it for data.
bool loses_call(const Data& data, const ExpressionReader& reader) {
  if (reader.is_call(data)) return !reader.is_call(data, Place::ruler_data);
  return data.kind == Data::Kind::list &&
         std::ranges::any_of(data.items(), [&](const Data& item) { return loses_call(item, reader); });
}

std::optional<Data> spell_list(const Expr& expr, const ExpressionReader& reader, Place place) {
  const bool is_call = expr.kind == Kind::call;
  std::vector<Data> items;
  if (is_call) items.push_back(text_data(expr.text));
  for (std::size_t i = 0; i < expr.items.size(); ++i) {
    Place inner = is_call ? reader.place_under(expr.text, i) : place;
    if (inner == Place::ruler_data) inner = Place::expression;
    std::optional<Data> spelt = spell(expr.items[i], reader, place == Place::table_bindings ? Place::table : inner);
    if (!spelt) return std::nullopt;
    items.push_back(*std::move(spelt));
  }
  Data list = list_data(std::move(items));
  if (reader.is_call(list, place) != is_call) return std::nullopt;
  for (std::size_t i = 0; is_call && i < expr.items.size(); ++i) {
    if (reader.place_in(list, i) == Place::ruler_data && loses_call(list.items()[i + 1], reader)) return std::nullopt;
  }
  if (place != Place::table || !ExpressionReader::has_table_head(list)) return list;
  items = {text_data("list")};
  items.insert(items.end(), list.items().begin(), list.items().end());
  return list_data(std::move(items));
}

std::optional<Data> spell_record(const Expr& record, const ExpressionReader& reader) {
  Mapping entries;
  for (std::size_t i = 0; i + 1 < record.items.size(); i += 2) {
    std::optional<Data> value = spell(record.items[i + 1], reader, Place::constant);
    if (!value) return std::nullopt;
    entries.add(record.items[i].text, *std::move(value));
  }
  return entries.finish();
}

std::optional<Data> spell(const Expr& expr, const ExpressionReader& reader, Place place) {
  switch (expr.kind) {
    case Kind::nil: return null_data();
    case Kind::truth: return truth_data(expr.number != 0);
    case Kind::number: return number_data(expr.number);
    case Kind::text: return text_data(expr.text);
    case Kind::name: return std::nullopt;
    case Kind::record: return spell_record(expr, reader);
    default: return spell_list(expr, reader, place);
  }
}

}  // namespace

std::optional<Data> to_lists(const Expr& expr, const ExpressionReader& reader) {
  std::optional<Data> data = spell(expr, reader, Place::expression);
  if (!data || expr.kind == Kind::text || data->height > max_nesting - deepest_key) return std::nullopt;
  return data;
}

}  // namespace gridrule
