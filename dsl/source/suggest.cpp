// "Did you mean".
#include <algorithm>
#include <numeric>

#include "dsl/source/diagnostic.hpp"
#include "dsl/source/text.hpp"

namespace gridrule {
namespace {

// Comparing takes the square of the length, and longer words are not typed by hand.
constexpr std::size_t longest_word = 64;

// Letters added, dropped, changed or swapped with their neighbour.
std::size_t slips_between(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> previous(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) row[j] = std::min(row[j], older[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

std::optional<std::string> closest(std::string_view word, const std::vector<std::string>& candidates) {
  if (word.size() > longest_word) return std::nullopt;
  const std::string lower = lower_case(word);
  std::optional<std::string> best;
  std::size_t too_many = std::min<std::size_t>((word.size() + 1) / 3, 3) + 1;
  for (const std::string& candidate : candidates) {
    const std::size_t gap = std::max(word.size(), candidate.size()) - std::min(word.size(), candidate.size());
    if (gap >= too_many || candidate == word) continue;
    const std::size_t slips = slips_between(lower, lower_case(candidate));
    if (slips < too_many) {
      too_many = slips;
      best = candidate;
    }
  }
  return best;
}

std::string did_you_mean(std::string_view word, const std::vector<std::string>& candidates, std::string otherwise) {
  if (const auto meant = closest(word, candidates)) return "did you mean '" + *meant + "'?";
  return otherwise;
}

}  // namespace gridrule
