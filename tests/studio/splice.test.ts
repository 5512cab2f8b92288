// The builder's edits of a text, in every style that people write.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  CannotEdit,
  put,
  remove,
  renameKey,
  swapWithNext,
  wrap,
} from "../../runtime/studio/page/src/studio/text/splice";

const cases: [what: string, before: string, edit: (text: string) => string, after: string][] = [
  ["a plain value", "a: (x)  # note\nb: 1\n", (t) => put(t, ["a"], "(y)"), "a: (y)  # note\nb: 1\n"],
  ["double quotes", 'a: "(x)"', (t) => put(t, ["a"], "(y)"), 'a: "(y)"'],
  ["single quotes", "a: '(x)'", (t) => put(t, ["a"], "it's"), "a: 'it''s'"],
  [
    "a block",
    "a: |  # note\n     (x\n       1)\n\nb: 1\n",
    (t) => put(t, ["a"], "(y\n  1)\n"),
    "a: |  # note\n     (y\n       1)\n\nb: 1\n",
  ],
  ["a folded block", "a: >\n  (x\n  1)\n", (t) => put(t, ["a"], "(y 1)\n"), "a: >\n  (y 1)\n"],
  ["brackets in a flow", "a: [(x), 2]", (t) => put(t, ["a", 0], "(in k [2 3])"), 'a: ["(in k [2 3])", 2]'],
  ["what YAML reserves", "a: 1\n", (t) => put(t, ["a"], "#ffcc00"), 'a: "#ffcc00"\n'],
  ["after an emoji", "a: 🐑\nb: 1\n", (t) => put(t, ["b"], 2), "a: 🐑\nb: 2\n"],
  ["an empty value", "a:  # note\nb: 1\n", (t) => put(t, ["a", "c"], 2), "a:  # note\n  c: 2\nb: 1\n"],
  ["empty brackets", "a: {}  # note\n", (t) => put(t, ["a", "c"], 2), "a:  # note\n  c: 2\n"],
  ["only comments", "# note\n", (t) => put(t, ["a"], 1), "# note\na: 1\n"],
  ["no last line end", "a:\n  b: 1", (t) => put(t, ["a", "c"], 2), "a:\n  b: 1\n  c: 2"],
  [
    "wide indentation",
    "a:\n     b: 1  # one\n# last\n",
    (t) => put(t, ["a", "c", "d"], 2),
    "a:\n     b: 1  # one\n     c:\n          d: 2\n# last\n",
  ],
  [
    "dashes under their key",
    "a:\n- 1\nb: 2\n",
    (t) => put(t, ["a", 1], { c: 1, d: 2 }),
    "a:\n- 1\n- c: 1\n  d: 2\nb: 2\n",
  ],
  ["a key ahead of another", "- do: x\n", (t) => put(t, [0, "when"], "y", () => ["do"]), "- when: y\n  do: x\n"],
  [
    "a key ahead of a comment",
    "a: 1\n\n# Of c.\nc: 3\n",
    (t) => put(t, ["b"], 2, () => ["c"]),
    "a: 1\n\nb: 2\n\n# Of c.\nc: 3\n",
  ],
  ["a flow mapping", "a: {b: 1}", (t) => put(t, ["a", "c"], [{ d: 2 }]), "a: {b: 1, c: [{d: 2}]}"],
  ["a flow over lines", "a: [\n  1  # one\n  ]", (t) => put(t, ["a", 1], 2), "a: [\n  1,  # one\n  2\n  ]"],
  ["JSON with tabs", '{\n\t"a": 1\n}', (t) => put(t, ["b", "c"], "d"), '{\n\t"a": 1,\n\t"b": {"c": "d"}\n}'],
  [
    "a key beside a merge",
    "a: &a {b: 1}\nc: {<<: *a}",
    (t) => put(t, ["c", "b"], 2),
    "a: &a {b: 1}\nc: {<<: *a, b: 2}",
  ],
  ["a lone action to a list", "do: (x)  # note\n", (t) => wrap(t, ["do"]), "do:\n  - (x)  # note\n"],
  [
    "a placement to a list",
    "s:\n  map: |2\n      #\n    ###\n",
    (t) => wrap(t, ["s"]),
    "s:\n  - map: |2\n        #\n      ###\n",
  ],
  ["a bare block to a rule", "- |\n  (x)\n", (t) => wrap(t, [0], "do"), "- do: |\n    (x)\n"],
  ["a bare flow item to a rule", "[(x)]", (t) => wrap(t, [0], "do"), "[{do: (x)}]"],
  ["removing an item", "# All.\n- a: 1\n  b: 2\n# Next.\n- 3\n", (t) => remove(t, [0]), "# All.\n# Next.\n- 3\n"],
  ["removing a first key", "- a: 1\n  # Of b.\n  b: 2\n", (t) => remove(t, [0, "a"]), "- # Of b.\n  b: 2\n"],
  ["removing an only key", "a:  # note\n  b: 1\nc: 2\n", (t) => remove(t, ["a", "b"]), "a: {}  # note\nc: 2\n"],
  ["removing from a flow", "[1, 2, 3]", (t) => remove(remove(t, [2]), [0]), "[2]"],
  [
    "comments move with items",
    "# A.\n- 1  # a\n\n# B.\n- b: 2\n",
    (t) => swapWithNext(t, [], 0),
    "# B.\n- b: 2\n\n# A.\n- 1  # a\n",
  ],
  ["moving in a flow", "[{a: 1}, 2]", (t) => swapWithNext(t, [], 0), "[2, {a: 1}]"],
  ["a new key", "a: {b: 1}  # note", (t) => renameKey(t, ["a", "b"], "c"), "a: {c: 1}  # note"],
];

for (const [what, before, edit, after] of cases) test(what, () => assert.equal(edit(before), after));

test("what an alias shares is not changed", () => {
  const text = "a: &rules [1, 2]\nb: *rules\n";
  assert.throws(() => put(text, ["a", 0], 3), CannotEdit);
  assert.throws(() => put(text, ["b", 0], 3), CannotEdit);
  assert.throws(() => remove(text, ["b", 1]), CannotEdit);
});

test("a broken text is not changed", () => assert.throws(() => put("a: [1\nb: 2\n", ["c"], 3), CannotEdit));
