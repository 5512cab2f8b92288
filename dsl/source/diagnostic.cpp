#include "dsl/source/diagnostic.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

namespace gridrule {
namespace {

// Nobody reads more, and each costs a pass over its file to render.
constexpr std::size_t most_shown = 100;

bool is_error(const Diagnostic& diagnostic) { return diagnostic.severity == Severity::error; }

// Keeps errors in preference to warnings, so that a refusal always shows its reason.
std::vector<Diagnostic> cut_short(const std::vector<Diagnostic>& diagnostics) {
  std::vector<Diagnostic> kept;
  std::ranges::copy_if(diagnostics, std::back_inserter(kept), is_error);
  std::ranges::remove_copy_if(diagnostics, std::back_inserter(kept), is_error);
  kept[most_shown] = {.message = fmt::format("{} more not shown", kept.size() - most_shown),
                      .severity = kept[most_shown].severity};
  kept.resize(most_shown + 1);
  return kept;
}

}  // namespace

InputError::InputError(std::vector<Diagnostic> diagnostics)
    : std::runtime_error("bad input"), diagnostics_(std::move(diagnostics)) {}

const char* InputError::what() const noexcept {
  if (rendered_.empty()) {
    for (const Diagnostic& diagnostic : diagnostics_) rendered_ += render(diagnostic);
  }
  return rendered_.c_str();
}

Diagnostic undeclared(const Span& span, std::string_view lead, std::string_view name, std::string hint) {
  return {.span = span,
          .message = fmt::format("{} '{}'", lead, name),
          .hint = std::move(hint),
          .code = DiagnosticCode::undeclared,
          .subject = std::string(name)};
}

void refuse(const Span& span, std::string message, std::string hint, DiagnosticCode code) {
  refuse({.span = span, .message = std::move(message), .hint = std::move(hint), .code = code});
}

void refuse(Diagnostic diagnostic) { throw InputError({std::move(diagnostic)}); }

void Diagnostics::add(Diagnostic diagnostic) {
  if (seen_.emplace(diagnostic.span.source.get(), diagnostic.span.begin, diagnostic.message).second) {
    found_.push_back(std::move(diagnostic));
  }
}

void Diagnostics::warn(const Span& span, std::string message, std::string hint) {
  add({span, std::move(message), std::move(hint), {}, Severity::warning});
}

bool Diagnostics::has_errors() const { return std::ranges::any_of(found_, is_error); }

std::vector<Diagnostic> Diagnostics::sorted() const {
  // Files come in the order first met, and what has no place comes last.
  std::map<const Source*, std::size_t> rank{{nullptr, found_.size() + 1}};
  for (const Diagnostic& diagnostic : found_) rank.emplace(diagnostic.span.source.get(), rank.size());
  std::multimap<std::pair<std::size_t, std::size_t>, const Diagnostic*> by_place;
  for (const Diagnostic& diagnostic : found_) {
    by_place.emplace(std::pair(rank.at(diagnostic.span.source.get()), diagnostic.span.begin), &diagnostic);
  }
  std::vector<Diagnostic> ordered;
  ordered.reserve(found_.size());
  for (const auto& [place, diagnostic] : by_place) ordered.push_back(*diagnostic);
  return ordered.size() > most_shown + 1 ? cut_short(ordered) : ordered;
}

void Diagnostics::throw_if_errors() const {
  if (has_errors()) throw InputError(sorted());
}

}  // namespace gridrule
