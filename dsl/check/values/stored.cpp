#include "dsl/check/values/stored.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "dsl/check/values/convert.hpp"
#include "dsl/check/values/lists.hpp"
#include "dsl/ir/inference.hpp"

namespace gridrule::check {
namespace {

using ir::Service;

constexpr Word score_word = 2;

Value stored_list(Lowering& low, Reg handle, Reg length, std::shared_ptr<const ItemLayout> shape) {
  if (length == Reg::none) length = low.code.call(Service::list_length, {handle}, {.range = {0, exact_numbers.hi}});
  return list_of(low.code, {.form = List::Form::stored, .places = length, .handle = handle, .shape = std::move(shape)});
}

}  // namespace

Packed pack(Lowering& low, Value value, const Expr& written) {
  ir::Builder& code = low.code;
  if (value.kind >= Kind::where) refuse_kind(low, value, "a value", written);
  Packed packed{{.kind = value.kind, .optional = value.optional, .choices = value.choices}};
  packed.words.fill(Reg::none);
  if (!code.is(is_absent(code, value), 1)) packed.shape.meant = value.meant;
  packed.shape.choices_known = value.kind != Kind::text || !value.choices.empty();
  packed.words[0] = is_present(code, value);
  packed.words[1] = value.is_false != Reg::none ? value.is_false : code.flag(false);
  if (value.kind == Kind::list) {
    const Value stored = store_list(low, value, written);
    ++low.lists_kept;
    value.parts[0] = stored.list->handle;
    packed.shape.item = std::make_shared<ItemLayout>(*stored.list->shape);
  }
  if (value.kind == Kind::number) {
    if (!code.is_real(value.reg())) packed.shape.whole_numbers = code.range(value.reg());
    value.parts[0] = code.to_real(value.reg());
  }
  std::ranges::copy(value.parts, packed.words.begin() + first_part_word);
  for (std::size_t i = 0; i < kept_words; ++i) {
    if (packed.words.at(i) != Reg::none) packed.shape.words.at(i) = code[packed.words.at(i)];
  }
  return packed;
}

Value unpack(Lowering& low, const ItemLayout& shape, const std::function<Reg(std::size_t)>& word) {
  ir::Builder& code = low.code;
  if (!shape.words[0]) return nil(code);
  Value value = shape.kind == Kind::list ? stored_list(low, word(first_part_word), Reg::none, shape.item)
                                         : Value{.kind = shape.kind};
  for (std::size_t i = 0; i < part_count(shape.kind); ++i) value.parts.at(i) = word(first_part_word + i);
  if (shape.whole_numbers) value.parts[0] = code.to_whole(value.reg(), *shape.whole_numbers);
  value.absent = code.invert(word(0));
  if (shape.kind == Kind::truth || shape.kind == Kind::any)
    value.parts[0] = code.select(value.absent, code.whole(0), value.reg());
  if (shape.words[1]->range.hi > 0) value.is_false = code.both(value.absent, word(1));
  value.optional = shape.optional;
  value.meant = shape.meant;
  if (shape.choices_known) value.choices = shape.choices;
  return value;
}

void ItemLayout::include(const ItemLayout& other, const Expr& written) {
  if (kind != other.kind && kind != Kind::nil && other.kind != Kind::nil) {
    refuse(written.span, fmt::format("this mixes {} with {}", describe(kind), describe(other.kind)),
           "give every item the same type");
  }
  if (kind == Kind::nil) {
    kind = other.kind;
    whole_numbers = other.whole_numbers;
  } else if (other.kind == Kind::number) {
    const auto both = whole_numbers && other.whole_numbers;
    whole_numbers = both ? std::optional(Range{std::min(whole_numbers->lo, other.whole_numbers->lo),
                                               std::max(whole_numbers->hi, other.whole_numbers->hi)})
                         : std::nullopt;
  }
  optional = optional || other.optional;
  meant = std::min(meant, other.meant);
  choices_known = choices_known && other.choices_known;
  for (const Word choice : other.choices) {
    if (std::ranges::count(choices, choice) == 0) choices.push_back(choice);
  }
  for (std::size_t i = 0; i < kept_words; ++i) {
    const auto& theirs = other.words.at(i);
    if (theirs) words.at(i) = ir::describe_result(Op::select, {}, words.at(i).value_or(*theirs), *theirs);
  }
  if (other.item) {
    if (!item) item = std::make_shared<ItemLayout>();
    item->include(*other.item, written);
  }
}

Holder::Holder(Lowering& low, const Expr& written) : low_(low), written_(written) {
  for (std::size_t i = 0; i < 2; ++i) variables_.at(i) = low.code.variable(low.code.flag(false), ir::flag_range);
}

void Holder::put(const Value& value) {
  ir::Builder& code = low_.code;
  const Packed packed = pack(low_, value, written_);
  shape_.include(packed.shape, written_);
  for (std::size_t i = 0; i < kept_words; ++i) {
    const Reg word = packed.words.at(i);
    if (word == Reg::none) continue;
    if (!variables_.at(i)) variables_.at(i) = code.variable(code[word]);
    code.widen(*variables_.at(i), word);
    code.set(*variables_.at(i), word);
  }
}

Value Holder::take() {
  shape_.optional = true;
  return unpack(low_, shape_, [&](std::size_t i) { return low_.code.get(*variables_.at(i)); });
}

ListWriter::ListWriter(Lowering& low, const Expr& written, Reg handle) : low_(low), written_(written), handle_(handle) {
  if (handle != Reg::none) return;
  handle_ = low.code.call(Service::list_new, {}, {.range = ir::slot_range});
  ++low.lists_made;
}

void ListWriter::append(const Value& value, Reg score) {
  ir::Builder& code = low_.code;
  const Packed packed = pack(low_, value, written_);
  shape_.include(packed.shape, written_);
  scores_are_handles_ = score != Reg::none && !code.is_real(score);
  code.call(Service::list_append, {handle_});
  for (Word i = 0; i < std::ssize(packed.words); ++i) {
    const Reg word = i != score_word ? packed.words.at(i) : score;
    if (word != Reg::none && !code.is(word, 0)) code.call(Service::list_put, {handle_, code.whole(i), word});
  }
}

void ListWriter::sort_by_score() {
  low_.code.call(Service::list_sort, {handle_, low_.code.whole(score_word), low_.code.flag(scores_are_handles_)});
}

void ListWriter::keep_first_of_each_score() {
  low_.code.call(Service::list_distinct, {handle_, low_.code.whole(score_word)});
}

Value ListWriter::finish(Reg length) {
  return stored_list(low_, handle_, length, std::make_shared<const ItemLayout>(shape_));
}

Value store_list(Lowering& low, const Value& list, const Expr& written, std::optional<Kind> kind) {
  if (!kind) kind = kind_of_items(low, {list}, written);
  if (list.list->form == List::Form::stored && list.list->shape->kind == kind) return list;
  ListWriter writer(low, written);
  items_of(low, list, written).each([&](const Item& item) {
    low.code.when(item.present, [&] { writer.append(convert(low, item.value, *kind, written)); });
  });
  Value stored = list;
  stored.list = writer.finish(list.list->dense ? list.list->places : Reg::none).list;
  return stored;
}

Value stored_item(Lowering& low, const List& list, Reg index) {
  ir::Builder& code = low.code;
  return unpack(low, *list.shape, [&](std::size_t i) {
    const ir::Register& holds = *list.shape->words.at(i);
    const Reg word =
        code.call(Service::list_word, {list.handle, index, code.whole(static_cast<Word>(i))}, {.type = holds.type});
    return holds.type == ir::Type::real ? word : code.clamp(word, holds.range);
  });
}

}  // namespace gridrule::check
