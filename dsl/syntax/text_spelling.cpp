#include "dsl/syntax/text_spelling.hpp"

#include <fmt/format.h>

#include <utility>

#include "dsl/source/character.hpp"
#include "dsl/source/diagnostic.hpp"
#include "dsl/source/text.hpp"
#include "dsl/syntax/grammar.hpp"
#include "dsl/syntax/lookalikes.hpp"
#include "dsl/syntax/quoted.hpp"
#include "dsl/syntax/repeats.hpp"
#include "dsl/syntax/words.hpp"

namespace gridrule {
namespace {

using namespace grammar;
using Kind = Expr::Kind;

std::string_view brackets_of(Kind kind) {
  if (kind == Kind::call) return "()";
  return kind == Kind::list ? "[]" : "{}";
}

std::string hint_for_punctuation(char32_t code) {
  switch (code) {
    case ',': return "spaces alone separate the items of an expression: [2 3], (max a b)";
    case ':': return "a record in an expression has no colons: {key value}";
    case '\'':
    case '`': return R"(text goes in double quotes: "like this")";
    case '#': return R"(a comment in an expression begins with ';', and a lone colour is (value "#ffcc00"))";
    default: return "remove it";
  }
}

bool is_sign(const Expr& expr) {
  return expr.kind == Kind::name && expr.text.find_first_not_of("+-*/<>=!") == std::string::npos;
}

void take_operator(Expr& call) {
  if (call.items.empty())
    refuse(call.span, "these brackets hold no operator", "an empty list is [], and nothing is nil");
  Expr& head = call.items.front();
  if (head.kind != Kind::name) {
    const char* hint = head.kind == Kind::call ? "remove the outer brackets, or write (do ...) to run several in turn"
                                               : "the operator comes first, as in (+ 1 2); a list is written [1 2]";
    refuse(head.span, "an operator's name must follow '('", hint);
  }
  call.text = std::move(head.text);
  call.operator_span = head.span;
  call.items.erase(call.items.begin());
}

void settle_keys(Expr& record) {
  UniqueNames keys("key");
  for (std::size_t i = 0; i < record.items.size(); i += 2) {
    Expr& key = record.items[i];
    constexpr const char* form = "a record is written {key value key value}";
    if (key.kind != Kind::name && key.kind != Kind::text) refuse(key.span, "a key must be a name or a text", form);
    if (i + 1 == record.items.size())
      refuse(key.span, fmt::format("the key {} has no value", in_quotes(key.text)), form);
    keys.add(key.text, key.span);
    key.kind = Kind::text;
  }
}

std::string hint_for_several(const std::vector<Expr>& several) {
  if (is_sign(several[1])) return fmt::format("the operator comes first, inside brackets: ({} a b)", several[1].text);
  if (several[0].kind == Kind::name) {
    return R"(a call needs brackets, as in (count alive); a lone text is (value "like this"))";
  }
  if (several[0].kind != Kind::call) return "a list needs square brackets: [1 2]";
  return "look for a ')' that comes too early, or write (do ...) to run several in turn";
}

class TextReader {
 public:
  TextReader(const Data& scalar, NodeCount& count) : scalar_(scalar), text_(scalar.text), count_(count), open_(1) {}

  template <Kind Opened>
  void open(Match match) {
    check_nesting(open_.size(), span(match));
    open_.push_back({.kind = Opened, .span = span(match)});
  }

  void close(Match match) {
    Expr group = std::move(open_.back());
    open_.pop_back();
    group.span.end = span(match).end;
    if (group.kind == Kind::call) take_operator(group);
    if (group.kind == Kind::record) settle_keys(group);
    add(std::move(group));
  }

  void word(Match match) {
    const std::string_view word = text_of(match);
    if (const std::optional<double> number = parse_number(word)) {
      add({.kind = Kind::number, .span = span(match), .number = representable(*number, span(match))});
    } else if (word == "true" || word == "false") {
      add({.kind = Kind::truth, .span = span(match), .number = word == "true" ? 1.0 : 0.0});
    } else if (word == "nil") {
      add({.span = span(match)});
    } else {
      name(match);
    }
  }

  void text(Match match) {
    const auto locate = [&](std::size_t begin, std::size_t end) {
      return span({match.begin + begin, match.begin + end});
    };
    add({.kind = Kind::text, .span = span(match), .text = unquote(text_of(match), locate).text});
  }

  void comment(Match match) {
    if (written(span(match)).find('\n') == std::string_view::npos) return;
    refuse(span({match.begin, match.begin + 1}), "YAML joins these lines into one, so this comment swallows the next",
           "write the expression as a '|' block, which keeps its lines");
  }

  void unclosed_text(Match match) {
    refuse(span({match.begin, match.begin + 1}), "this quote is not closed on its line", R"(add the closing ")");
  }

  void no_closing(Match at) {
    const Expr& group = open_.back();
    const std::string_view brackets = brackets_of(group.kind);
    if (at.begin == text_.size()) {
      refuse(group.span, fmt::format("this '{}' is never closed", brackets[0]),
             fmt::format("add a '{}' where it should end", brackets[1]));
    }
    throw InputError({{span({at.begin, at.begin + 1}),
                       fmt::format("'{}' cannot close a '{}'", text_[at.begin], brackets[0]),
                       fmt::format("a '{}' must come first", brackets[1]),
                       {{group.span, "it opens here"}}}});
  }

  void no_end(Match at) {
    refuse(span({at.begin, at.begin + 1}), fmt::format("this '{}' closes nothing", text_[at.begin]),
           "remove it, or add the opening bracket that it lacks");
  }

  Expr finish() {
    std::vector<Expr>& found = open_.front().items;
    if (found.empty()) refuse(scalar_.span, "an expression is missing here", R"(an empty text is (value ""))");
    if (found.size() > 1)
      refuse(found[1].span, "only one expression fits here, and this is a second", hint_for_several(found));
    return std::move(found.front());
  }

 private:
  [[nodiscard]] Span span(Match match) const { return scalar_.span_of(match.begin, match.end); }
  [[nodiscard]] std::string_view text_of(Match match) const {
    return text_.substr(match.begin, match.end - match.begin);
  }
  [[nodiscard]] bool awaits_operator() const { return open_.back().kind == Kind::call && open_.back().items.empty(); }

  void name(Match match) {
    const std::string_view word = text_of(match);
    if (const std::size_t foreign = find_foreign_character(word); foreign != std::string_view::npos) {
      const Character character = first_character(word.substr(foreign));
      const std::size_t at = match.begin + foreign;
      refuse_character(span({at, at + character.length}), character.code, hint_for_punctuation(character.code));
    }
    if (starts_like_number(word)) {
      refuse(span(match), fmt::format("{} is neither a number nor a name", in_quotes(word)),
             "numbers look like -3, 0.5 or 1e-3, and arithmetic like (* 3 x) or (/ 1 2)");
    }
    if (text_.substr(match.end).starts_with('(') && !awaits_operator()) {
      refuse(span(match), fmt::format("{} stands outside its brackets", in_quotes(word)),
             fmt::format("a call is written ({} ...); if this is not one, add a space before the '('", word));
    }
    add({.kind = Kind::name, .span = span(match), .text = std::string(word)});
  }

  void add(Expr expr) {
    // An operator and its call are one node.
    if (!awaits_operator()) count_.add(1, expr.span);
    open_.back().items.push_back(std::move(expr));
  }

  const Data& scalar_;
  std::string_view text_;
  NodeCount& count_;
  std::vector<Expr> open_;  // The first gathers what stands outside all brackets.
};

// The reader refuses deep nesting as each bracket opens, which bounds the grammar's recursion.
struct Items;
using Comment = On<peg::seq<peg::one<';'>, peg::star<peg::not_one<'\n'>>>, &TextReader::comment>;
struct Gap : peg::star<peg::sor<peg::space, Comment>> {};
struct Delimiter : peg::sor<peg::space, peg::one<'(', ')', '[', ']', '{', '}', '"', ';'>> {};
using Word = On<peg::plus<peg::not_at<Delimiter>, peg::any>, &TextReader::word>;
struct Text
    : peg::sor<On<peg::seq<OpenQuote, peg::one<'"'>>, &TextReader::text>, On<OpenQuote, &TextReader::unclosed_text>> {};

template <Kind Opened, char Opening, char Closing>
struct Group : peg::seq<On<peg::one<Opening>, &TextReader::open<Opened>>, Items,
                        Need<On<peg::one<Closing>, &TextReader::close>, &TextReader::no_closing>> {};

struct Item
    : peg::sor<Word, Text, Group<Kind::call, '(', ')'>, Group<Kind::list, '[', ']'>, Group<Kind::record, '{', '}'>> {};
struct Items : peg::seq<Gap, peg::star<Item, Gap>> {};
struct Whole : peg::seq<Items, Need<peg::eof, &TextReader::no_end>> {};

}  // namespace

Expr parse_text_spelling(const Data& scalar, NodeCount& count) {
  TextReader reader(scalar, count);
  parse<Whole>(scalar.text, reader);
  return reader.finish();
}

Expr parse_text_spelling(const SourcePtr& source) {
  NodeCount count;
  return parse_text_spelling(whole_text(source), count);
}

}  // namespace gridrule
