#include "tests/document/support.hpp"

namespace gridrule::testing {
namespace {

using Kind = Expr::Kind;

Expr expression(const std::string& text) { return document::read_expression(make_source("rule", text), operators()); }
std::string respelt(const std::string& text) { return to_text(expression(text)); }

// What the file has where the condition's last argument is said to be.
std::string last_argument(const std::string& file) {
  return std::string(written(read_text(file).stop->items.back().span));
}

}  // namespace

TEST_CASE("the text spelling reads names and numbers") {
  for (const char* name : {"+", "-", "<=", "north-east", "@neighbours", "basic.Field", "mean-v", "größe", "狐", "e",
                           "inf", "nan", "hungry?", "-x", "👩\u200D🌾"}) {
    CHECK(expression(name).kind == Kind::name);
    CHECK(expression(name).text == name);
  }
  CHECK(respelt("(f -3 .5 1e-3 +2 1. 2E2 -.25 007)") == "(f -3 0.5 0.001 2 1 200 -0.25 7)");
  for (const char* bad : {"3x", "1.2.3", "1/2", "0x10", "1e", "1_000", "1e999", "1e-999"}) {
    CHECK_THROWS_AS(expression(bad), InputError);
  }
}

TEST_CASE("the text spelling reads every kind of value") {
  const std::string text = R"((f true false nil "a\"b\\\n" [1 []] {key 1 "two words" (g)}))";
  const Expr call = expression(text);
  std::vector<Kind> kinds;
  kinds.reserve(call.items.size());
  for (const Expr& item : call.items) kinds.push_back(item.kind);
  CHECK(kinds == std::vector{Kind::truth, Kind::truth, Kind::nil, Kind::text, Kind::list, Kind::record});
  CHECK(call.items[3].text == "a\"b\\\n");
  CHECK(call.items[5].items[0].kind == Kind::text);
  CHECK(written(call.span) == text);
  CHECK(written(call.operator_span) == "f");
  CHECK(to_text(call) == text);
  CHECK(respelt("; why\n( not(f \";\")\t) ; so") == R"((not (f ";")))");
  CHECK(respelt(R"("\u001b\ud83e\udd8a")") == R"("\u001b🦊")");
}

TEST_CASE("a list is a call only when its head is an operator") {
  CHECK(respelt("[+, 1, [count, alive]]") == R"((+ 1 (count "alive")))");
  CHECK(respelt(R"(["+", 1, ["count", "alive"]])") == R"((+ 1 (count "alive")))");
  CHECK(respelt("[red, [], null, ~, true, '1', two words]") == R"(["red" [] nil nil true "1" "two words"])");
  CHECK(respelt("[n, y, on, no, off, yes]") == R"(["n" "y" "on" "no" "off" "yes"])");
  CHECK(respelt("[die, {a: [count, 1]}]") == R"((die {a ["count" 1]}))");
  for (const std::string head : {"boolean.Xor", "basic.Feild", "basic.field", "Basic.Field"}) {
    CHECK(expression("[" + head + "]").kind == Kind::call);
  }
  for (const std::string head :
       {"a.txt", "example.com", "photo.JPG", "Mr.Smith", "basic.txt", "a.", "'the end.Really'"}) {
    CHECK(expression("[" + head + "]").kind == Kind::list);
  }
}

TEST_CASE("a file's functions head calls, wherever they are defined") {
  CHECK(to_text(*read_text("stop: [late, [grow]]\nuse: elife\ndefine:\n  (late x): x\n").stop) == "(late (grow))");
  CHECK(read_text("stop: [grow]").stop->kind == Kind::list);
}

TEST_CASE("a constant has no calls") {
  const Expr constant =
      document::read_constant(make_source("context", R"json({"a": ["basic.Field", "(x)"], "b": -1.5e1})json"));
  CHECK(to_text(constant) == R"text({a ["basic.Field" "(x)"] b -15})text");
  CHECK_THROWS_AS(document::read_constant(make_source("context", "{a: 1}")), InputError);
}

TEST_CASE("spans point into the file through every kind of scalar") {
  for (const char* file : {
           "stop: (f é target)",
           "stop: (f a  \n\n\n     b\n  target)  # why\n",
           "stop: '(f \"it''s\"\n  x target)'",
           "stop: \"(f \\\"\\u00e9\\x41\\U0001F98A\\_\\\" \\t a\\\n   \\ b\n\n  target)\"",
           "stop: |  # why\n\n  (f ; a\n\n     b target)\n\nname: x",
           "stop: |2-\n     (f\n   target)",
           "stop: >\n  (f a\n  b\n     c\n\n  target)\n",
           "name: &a\n  # why\n  (f\n   target)\nstop: *a",
           "stop: [count, &a target]",
           R"json({"stop": "(f \"\ud83e\udd8a\"\n target)"})json",
       }) {
    INFO(file);
    CHECK(last_argument(file) == "target");
  }
  CHECK(last_argument("stop: [count, [1, {a: b} , ] ]") == "[1, {a: b} , ]");
  CHECK(last_argument("stop:\n- count\n- - 1\n  - '2'  # why\n") == "- 1\n  - '2'");
}

}  // namespace gridrule::testing
