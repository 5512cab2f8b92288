#include <algorithm>

#include "dsl/source/lines.hpp"
#include "dsl/syntax/spell.hpp"

namespace gridrule {
namespace {

using Kind = Expr::Kind;

// The arguments of an operator this short line up under its first; those of a longer one are indented.
constexpr std::size_t longest_aligning = 4;

bool is_group(const Expr& expr) { return expr.kind == Kind::call || expr.kind == Kind::list; }

// The clauses of a `cond`, or names with their values.
bool goes_in_pairs(const Expr& group) {
  if (group.kind == Kind::call) return group.text == "cond";
  for (std::size_t i = 0; i < group.items.size(); i += 2) {
    if (group.items[i].kind != Kind::name) return false;
  }
  return group.items.size() % 2 == 0 && std::ranges::any_of(group.items, is_group);
}

class Lines {
 public:
  explicit Lines(std::size_t width) : width_(width) {}

  void write(const Expr& expr) {
    const std::string line = to_text(expr);
    // Past the width, further lines would hold little but their indentation.
    if (!is_group(expr) || expr.items.empty() || fits(line) || column() > width_) {
      text_ += line;
    } else {
      write_broken(expr);
    }
  }

  std::string finish() { return std::move(text_); }

 private:
  [[nodiscard]] std::size_t column() const { return column_of(text_, text_.size()); }
  [[nodiscard]] bool fits(const std::string& more) const { return column() + more.size() <= width_; }

  void break_line(std::size_t indent) {
    text_ += '\n';
    text_.append(indent, ' ');
  }

  void write_broken(const Expr& group) {
    const bool is_call = group.kind == Kind::call;
    const std::size_t opening = column();
    text_ += is_call ? "(" + group.text + " " : "[";
    const bool has_body =
        group.text == "when" || group.text == "with" || (is_call && group.items.front().kind == Kind::list);
    const std::size_t indent = has_body || group.text.size() > longest_aligning ? opening + 2 : column();
    const bool in_pairs = goes_in_pairs(group);
    for (std::size_t i = 0; i < group.items.size(); ++i) {
      if (i > 0) separate(group.items[i - 1], group.items[i], indent, in_pairs && i % 2 == 1);
      write(group.items[i]);
    }
    text_ += is_call ? ')' : ']';
  }

  void separate(const Expr& before, const Expr& item, std::size_t indent, bool ends_pair) {
    const bool would_join = ends_pair || (!is_group(before) && !is_group(item));
    if ((ends_pair && !is_group(before)) || (would_join && fits(" " + to_text(item)))) {
      text_ += ' ';
    } else {
      break_line(indent + (ends_pair ? 2 : 0));
    }
  }

  std::size_t width_;
  std::string text_;
};

}  // namespace

std::string to_lines(const Expr& expr, std::size_t width) {
  Lines lines(width);
  lines.write(expr);
  return lines.finish();
}

}  // namespace gridrule
