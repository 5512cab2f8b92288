#include "dsl/syntax/expr.hpp"
#include "dsl/syntax/quoted.hpp"
#include "dsl/syntax/words.hpp"

namespace gridrule {
namespace {

void write(const Expr& expr, std::string& out);

void write_group(const Expr& group, char opening, char closing, std::string& out) {
  out += opening;
  if (group.kind == Expr::Kind::call) out += group.text;
  for (std::size_t i = 0; i < group.items.size(); ++i) {
    const Expr& item = group.items[i];
    if (i > 0 || group.kind == Expr::Kind::call) out += ' ';
    if (group.kind == Expr::Kind::record && i % 2 == 0 && is_name(item.text)) {
      out += item.text;
    } else {
      write(item, out);
    }
  }
  out += closing;
}

void write(const Expr& expr, std::string& out) {
  switch (expr.kind) {
    case Expr::Kind::nil: out += "nil"; break;
    case Expr::Kind::truth: out += expr.number != 0 ? "true" : "false"; break;
    case Expr::Kind::number: out += exact_text(expr.number); break;
    case Expr::Kind::text: out += quote(expr.text); break;
    case Expr::Kind::name: out += expr.text; break;
    case Expr::Kind::call: write_group(expr, '(', ')', out); break;
    case Expr::Kind::list: write_group(expr, '[', ']', out); break;
    case Expr::Kind::record: write_group(expr, '{', '}', out); break;
  }
}

}  // namespace

std::string to_text(const Expr& expr) {
  std::string text;
  write(expr, text);
  return text;
}

}  // namespace gridrule
