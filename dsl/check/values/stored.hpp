// Values kept in variables or scratch lists while a loop runs. Their kind is learnt only as the loop's body is lowered.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "dsl/check/lower/lowering.hpp"

namespace gridrule::check {

// A kept value is some words: whether it is present, whether it is false, its score, then its parts. A list's part is
// its handle.
constexpr std::size_t first_part_word = 3;
constexpr std::size_t kept_words = first_part_word + Value::most_parts;

// What is known of all the values kept in one place.
struct ItemLayout {
  Kind kind = Kind::nil;
  bool optional = false;
  bool choices_known = true;
  Meant meant = Meant::occupant;
  std::vector<Word> choices;
  std::array<std::optional<ir::Register>, kept_words> words;
  std::optional<Range> whole_numbers;  // Numbers are kept as reals; this is their range, as long as all are whole.
  std::shared_ptr<ItemLayout> item;

  void include(const ItemLayout& other, const Expr& written);
};

struct Packed {
  ItemLayout shape;
  std::array<Reg, kept_words> words{};  // Reg::none where there is none.
};
Packed pack(Lowering& low, Value value, const Expr& written);
Value unpack(Lowering& low, const ItemLayout& shape, const std::function<Reg(std::size_t)>& word);

// The last value that was put in it, or nil.
class Holder {
 public:
  Holder(Lowering& low, const Expr& written);
  void put(const Value& value);
  Value take();

 private:
  Lowering& low_;
  const Expr& written_;
  ItemLayout shape_;
  std::array<std::optional<ir::Var>, kept_words> variables_;
};

class ListWriter {
 public:
  // To a new list, unless it is given one.
  ListWriter(Lowering& low, const Expr& written, Reg handle = Reg::none);
  void append(const Value& value, Reg score = Reg::none);
  // Scores are reals, or else all handles.
  void sort_by_score();
  // Scores are whole numbers.
  void keep_first_of_each_score();
  // `length` is Reg::none unless it is already known.
  Value finish(Reg length = Reg::none);

 private:
  Lowering& low_;
  const Expr& written_;
  ItemLayout shape_;
  Reg handle_;
  bool scores_are_handles_ = false;
};

// With a kind, its items are converted to that.
Value store_list(Lowering& low, const Value& list, const Expr& written, std::optional<Kind> kind = {});
Value stored_item(Lowering& low, const List& list, Reg index);

}  // namespace gridrule::check
