// The author's mistakes, and the program's own.
#pragma once

#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "dsl/source/source.hpp"

namespace gridrule {

enum class Severity { error, warning };

// What a program may need to know of a diagnostic, so that none has to read its wording.
enum class DiagnosticCode {
  other,
  undeclared,    // Nothing is known by the subject's name.
  unread_field,  // The subject is a field that no rule, colour or measure reads.
  memory_limit,  // A higher --max-memory may cure it.
};

struct Note {
  Span span;
  std::string message;
};

struct Diagnostic {
  Span span;
  std::string message;
  std::string hint;  // The likely fix.
  std::vector<Note> notes;
  Severity severity = Severity::error;
  DiagnosticCode code = DiagnosticCode::other;
  std::string subject;  // The name that the code speaks of, if any.
};

// Its message is `lead` and then the name in quotes, as in "there is no layer 'sky'".
Diagnostic undeclared(const Span& span, std::string_view lead, std::string_view name, std::string hint);

// "file:line:column: error: message", the source line, a caret, the hint and the notes. Ends in a newline.
std::string render(const Diagnostic& diagnostic, bool colour = false);

// A bad file or flag. what() is every diagnostic, rendered.
class InputError : public std::runtime_error {
 public:
  explicit InputError(std::vector<Diagnostic> diagnostics);
  [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }
  [[nodiscard]] const char* what() const noexcept override;

 private:
  std::vector<Diagnostic> diagnostics_;
  mutable std::string rendered_;  // Made when first asked for, since finding a line takes a pass over its file.
};

[[noreturn]] void refuse(const Span& span, std::string message, std::string hint = {},
                         DiagnosticCode code = DiagnosticCode::other);
[[noreturn]] void refuse(Diagnostic diagnostic);

// Gathers mistakes so that one pass reports them all. A repeat of the same message at the same place is dropped.
class Diagnostics {
 public:
  void add(Diagnostic diagnostic);
  void warn(const Span& span, std::string message, std::string hint = {});

  // Runs `work`, keeping what it refuses. Gives whether it finished.
  template <class Work>
  bool attempt(Work&& work) {
    try {
      work();
      return true;
    } catch (const InputError& error) {
      for (const Diagnostic& diagnostic : error.diagnostics()) add(diagnostic);
      return false;
    }
  }

  [[nodiscard]] bool has_errors() const;
  // In the order of their files and places. Past a hundred, a last one counts the rest.
  [[nodiscard]] std::vector<Diagnostic> sorted() const;
  void throw_if_errors() const;

 private:
  std::vector<Diagnostic> found_;
  std::set<std::tuple<const Source*, std::size_t, std::string>> seen_;
};

// The candidate that `word` is probably a misspelling of.
std::optional<std::string> closest(std::string_view word, const std::vector<std::string>& candidates);
// "did you mean 'x'?", or `otherwise` when nothing is close.
std::string did_you_mean(std::string_view word, const std::vector<std::string>& candidates, std::string otherwise = {});

// A broken invariant is gridrule's fault, never the author's.
inline void ensure(bool holds, const char* invariant) {
  if (!holds) throw std::logic_error(invariant);
}

}  // namespace gridrule
