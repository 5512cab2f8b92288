// Values of any shape: texts, records, and what measures and `eval` give.
#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "dsl/ir/function.hpp"

namespace gridrule::ir {

struct Datum {
  enum class Kind { nil, truth, number, text, list, record };

  Kind kind = Kind::nil;
  double number = 0;  // 1 or 0 for a truth value.
  std::string text;
  std::vector<Datum> items;       // A list's items, or a record's values.
  std::vector<std::string> keys;  // A record's, sorted.

  static Datum of_truth(bool truth) { return {.kind = Kind::truth, .number = truth ? 1.0 : 0.0}; }
  static Datum of_number(double number);  // NaN is nil.
  static Datum of_text(std::string text) { return {.kind = Kind::text, .text = std::move(text)}; }
  static Datum of_record(std::map<std::string, Datum> entries);

  [[nodiscard]] bool is_true() const { return kind != Kind::nil && (kind != Kind::truth || number != 0); }
  [[nodiscard]] const Datum* find(std::string_view key) const;
  // Of memory, with all that it holds.
  [[nodiscard]] std::size_t bytes() const;
};

// On one line. An infinity, which JSON lacks, is 1e999.
std::string to_json(const Datum& datum);
// As `concat` writes it: a text without quotes, and nothing for nil.
std::string to_plain_text(const Datum& datum);

// Operands and results are handles, unless said otherwise. A datum of the wrong kind gives nil.
enum class DataOp {
  of_number,  // (real)
  of_colour,  // (0xRRGGBB)
  to_number,  // Gives a real.
  to_colour,  // Gives 0xRRGGBB, or -1.
  length,     // Gives a real: of a list, or of a text in glyphs.
  at,         // (list, whole index)
  get,        // (record, key)
  append,     // (list, item)
  concat,
  lower,
  compare,  // Gives a real: negative, zero or positive for two numbers or two texts, else NaN.
};

// Gives each distinct datum a small handle, so that deep equality is equality of handles.
class DataPool {
 public:
  static constexpr Word nil_handle = 0;
  static constexpr Word false_handle = 1;
  static constexpr Word true_handle = 2;
  static constexpr Range handles{0, (1LL << 31) - 1};

  DataPool();

  Word intern(const Datum& datum);
  Word apply(DataOp op, Word a, Word b);
  [[nodiscard]] const Datum& operator[](Word handle) const { return data_[static_cast<std::size_t>(handle)]; }

  // Every handle is below it. One that is not in use reads as nil.
  [[nodiscard]] std::size_t size() const { return data_.size(); }
  [[nodiscard]] std::size_t count() const { return in_use_.size(); }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  // Forgets the data interned since the pool had this count, but for the handles that are `held`.
  void forget_since(std::size_t count, const std::vector<bool>& held = {});

 private:
  std::deque<Datum> data_;
  std::unordered_map<std::string, Word> handles_by_json_;
  std::vector<Word> in_use_;  // Oldest first.
  std::vector<Word> free_;
  std::size_t bytes_ = 0;
};

}  // namespace gridrule::ir
