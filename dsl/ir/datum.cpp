#include "dsl/ir/datum.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "dsl/ir/colour.hpp"
#include "dsl/source/text.hpp"

namespace gridrule::ir {
namespace {

using Kind = Datum::Kind;
constexpr double nan = std::numeric_limits<double>::quiet_NaN();

void write_text(std::string& json, std::string_view text) {
  json += '"';
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    // U+0080 to U+009F are valid in JSON, but steer a terminal.
    const bool upper_control = byte == 0xc2 && i + 1 < text.size() && static_cast<unsigned char>(text[i + 1]) < 0xa0;
    if (upper_control) {
      json += fmt::format("\\u{:04x}", static_cast<unsigned char>(text[++i]));
    } else if (byte == '\n') {
      json += "\\n";
    } else if (byte < 0x20 || byte == 0x7f) {
      json += fmt::format("\\u{:04x}", byte);
    } else {
      if (byte == '"' || byte == '\\') json += '\\';
      json += text[i];
    }
  }
  json += '"';
}

void write(std::string& json, const Datum& datum) {
  switch (datum.kind) {
    case Kind::nil: json += "null"; break;
    case Kind::truth: json += datum.is_true() ? "true" : "false"; break;
    case Kind::number:
      if (std::isinf(datum.number)) {
        json += datum.number > 0 ? "1e999" : "-1e999";
      } else {
        json += number_text(datum.number + 0.0);  // Adding 0 drops the sign of -0, which equals 0.
      }
      break;
    case Kind::text: write_text(json, datum.text); break;
    case Kind::list:
    case Kind::record:
      json += datum.kind == Kind::list ? '[' : '{';
      for (std::size_t i = 0; i < datum.items.size(); ++i) {
        if (i > 0) json += ", ";
        if (datum.kind == Kind::record) {
          write_text(json, datum.keys[i]);
          json += ": ";
        }
        write(json, datum.items[i]);
      }
      json += datum.kind == Kind::list ? ']' : '}';
      break;
  }
}

double length_of(const Datum& datum) {
  if (datum.kind == Kind::text) return static_cast<double>(split_glyphs(datum.text).size());
  return datum.kind == Kind::list ? static_cast<double>(datum.items.size()) : nan;
}

double compare(const Datum& a, const Datum& b) {
  if (a.kind != b.kind) return nan;
  if (a.kind == Kind::number) return a.number == b.number ? 0 : a.number - b.number;
  return a.kind == Kind::text ? a.text.compare(b.text) : nan;
}

// The second Datum's size stands for the entry by which it is found.
std::size_t bytes_in_pool(const Datum& datum, const std::string& json) {
  return datum.bytes() + sizeof(Datum) + json.size();
}

}  // namespace

Datum Datum::of_number(double number) {
  return std::isnan(number) ? Datum{} : Datum{.kind = Kind::number, .number = number};
}

Datum Datum::of_record(std::map<std::string, Datum> entries) {
  Datum record{.kind = Kind::record};
  for (auto& entry : entries) {
    record.keys.push_back(entry.first);
    record.items.push_back(std::move(entry.second));
  }
  return record;
}

const Datum* Datum::find(std::string_view key) const {
  const auto found = std::lower_bound(keys.begin(), keys.end(), key);
  return found != keys.end() && *found == key ? &items[found - keys.begin()] : nullptr;
}

std::size_t Datum::bytes() const {
  std::size_t total = sizeof(Datum) + text.size();
  for (const Datum& item : items) total += item.bytes();
  for (const std::string& key : keys) total += sizeof(std::string) + key.size();
  return total;
}

std::string to_json(const Datum& datum) {
  std::string json;
  write(json, datum);
  return json;
}

std::string to_plain_text(const Datum& datum) {
  if (datum.kind == Kind::number && std::isinf(datum.number)) return datum.number > 0 ? "Infinity" : "-Infinity";
  return datum.kind == Kind::text || datum.kind == Kind::nil ? datum.text : to_json(datum);
}

DataPool::DataPool() {
  for (const Datum& datum : {Datum{}, Datum::of_truth(false), Datum::of_truth(true)}) intern(datum);
}

Word DataPool::intern(const Datum& datum) {
  const auto [entry, is_new] =
      handles_by_json_.try_emplace(to_json(datum), free_.empty() ? std::ssize(data_) : free_.back());
  if (!is_new) return entry->second;
  if (free_.empty()) {
    data_.push_back(datum);
  } else {
    data_[free_.back()] = datum;
    free_.pop_back();
  }
  in_use_.push_back(entry->second);
  bytes_ += bytes_in_pool(datum, entry->first);
  return entry->second;
}

void DataPool::forget_since(std::size_t count, const std::vector<bool>& held) {
  for (std::size_t place = count; place < in_use_.size(); ++place) {
    const Word handle = in_use_[place];
    if (!held.empty() && held[handle]) {
      in_use_[count++] = handle;
      continue;
    }
    const Datum datum = std::exchange(data_[handle], {});
    const std::string json = to_json(datum);
    bytes_ -= bytes_in_pool(datum, json);
    handles_by_json_.erase(json);
    free_.push_back(handle);
  }
  in_use_.resize(count);
}

Word DataPool::apply(DataOp op, Word a, Word b) {
  if (op == DataOp::of_number) return intern(Datum::of_number(real_of(a)));
  if (op == DataOp::of_colour) return intern(Datum::of_text(colour_text(static_cast<Colour>(a))));
  const Datum& datum = (*this)[a];
  switch (op) {
    case DataOp::to_number: return word_of(datum.kind == Kind::number ? datum.number : nan);
    case DataOp::to_colour: return parse_colour(datum.text).value_or(-1);
    case DataOp::length: return word_of(length_of(datum));
    case DataOp::at:
      return datum.kind == Kind::list && b >= 0 && b < std::ssize(datum.items) ? intern(datum.items[b]) : nil_handle;
    case DataOp::get: {
      const Datum* value = (*this)[b].kind == Kind::text ? datum.find((*this)[b].text) : nullptr;
      return value != nullptr ? intern(*value) : nil_handle;
    }
    case DataOp::append: {
      if (datum.kind != Kind::list) return nil_handle;
      Datum longer = datum;
      longer.items.push_back((*this)[b]);
      return intern(longer);
    }
    case DataOp::concat: return intern(Datum::of_text(to_plain_text(datum) + to_plain_text((*this)[b])));
    case DataOp::lower: return datum.kind == Kind::text ? intern(Datum::of_text(lower_case(datum.text))) : nil_handle;
    default: return word_of(compare(datum, (*this)[b]));
  }
}

}  // namespace gridrule::ir
