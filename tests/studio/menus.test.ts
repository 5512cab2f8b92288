// The builder's edits of every example, and every phrase of its menus, held against the program's own checker.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { isAlias, stringify } from "yaml";
import { Connection } from "../../runtime/studio/page/src/connection";
import type { Example, Source } from "../../runtime/studio/page/src/protocol";
import {
  partsOf,
  readExpression,
  readText,
  replacePart,
} from "../../runtime/studio/page/src/studio/builder/expression";
import { Phrases } from "../../runtime/studio/page/src/studio/builder/phrases";
import {
  addAction,
  addCondition,
  addItem,
  removeTidily,
  rulesAt,
} from "../../runtime/studio/page/src/studio/builder/rules";
import { scheduleLayer, syncOrders } from "../../runtime/studio/page/src/studio/builder/schedule";
import {
  addSpecies,
  copySpecies,
  removeSpecies,
  setLooks,
  setStart,
} from "../../runtime/studio/page/src/studio/builder/species";
import type { Slot } from "../../runtime/studio/page/src/studio/builder/wording";
import { type Data, dataAt, keysAt, nodeAt, parse, type Path } from "../../runtime/studio/page/src/studio/text/data";
import { type Language, Outline } from "../../runtime/studio/page/src/studio/text/outline";
import { Schema } from "../../runtime/studio/page/src/studio/text/schema";
import { CannotEdit, swapWithNext } from "../../runtime/studio/page/src/studio/text/splice";
import { startStudio } from "./harness";
import { hive } from "./worlds";

let studio: Awaited<ReturnType<typeof startStudio>>;
let language: Language;
let examples: Example[];

const connection = new Connection(() => ({
  exchange: async (body) => {
    const response = await fetch(new URL("lane/menus", studio.address), {
      method: "POST",
      body,
      headers: { origin: new URL(studio.address).origin },
    });
    return new Uint8Array(await response.arrayBuffer());
  },
  stop: () => undefined,
}));

before(async () => {
  studio = await startStudio();
  const { operators, schema } = (await connection.ask("language", {})).reply;
  language = { operators, schema: new Schema(schema as Data) };
  ({ examples } = (await connection.ask("examples", {})).reply);
});
after(() => studio.stop());

/** Fails if the world has an error. */
async function checked(source: Source): Promise<Outline> {
  const { diagnostics, libraries } = (await connection.ask("check", { source })).reply;
  const errors = diagnostics.filter(({ severity }) => severity === "error").map(({ rendered }) => rendered);
  assert.deepEqual(errors, []);
  return new Outline(source.text, libraries, language);
}

async function hashOf(source: Source): Promise<string | null> {
  await connection.ask("open", { source, seed: 1 });
  return (await connection.ask("frame", { steps: 2, hash: true })).reply.hash;
}

function commentsOf(text: string): string[] {
  return (text.match(/(^|\s)[#;] [A-Za-z0-9].*/g) ?? []).map((comment) => comment.trim()).sort();
}

/** Menus refuse to change such a part. */
function isShared(text: string, path: Path): boolean {
  const nodes = path.map((_, last) => nodeAt(parse(text).root, path.slice(0, last + 1)));
  return nodes.some((node) => !node || isAlias(node) || node.anchor);
}

function ruleLists(outline: Outline): Path[] {
  return outline.species
    .filter(({ library }) => library === null)
    .flatMap(({ name, data }) =>
      [["rules"], ...keysAt(data, "phases").map((phase) => ["phases", phase])].map((at) => ["species", name, ...at]),
    );
}

test("a species can be added to every example, given a rule, and removed", async () => {
  for (const { source } of examples) {
    const outline = await checked(source);
    let text = addSpecies(source.text, { name: "new one", emoji: "🦄", colour: "#aa33ff" }, 0, outline);
    text = addItem(text, ["species", "new-one", "rules"], { when: "(in (x) [2 3])", do: "(die)" }, outline);
    const grown = await checked({ ...source, text: scheduleLayer(text, "new-one", new Outline(text, [], language)) });
    assert.equal(grown.species.length, outline.species.length + 1);
    const lines = (of: string) => of.split("\n").filter((line) => line.trim() !== "");
    assert.deepEqual(lines(removeSpecies(text, "new-one", grown)), lines(source.text), source.name);
    await checked({ ...source, text: addSpecies(source.text, { name: "more", emoji: "", colour: "" }, 3, outline) });
  }
});

test("every rule of every example can be moved, extended and removed, and comments stay", async () => {
  for (const { source } of examples) {
    const outline = await checked(source);
    const { text } = source;
    for (const list of ruleLists(outline).filter((each) => !isShared(text, each))) {
      const rules = rulesAt(outline.data, list, outline);
      for (const [at, rule] of rules.entries()) {
        const longer = addAction(
          rule.when ? text : addCondition(text, rule, "(chance 0.5)", outline),
          rule,
          "(chance 0.25)",
          outline,
        );
        assert.equal(rulesAt(parse(longer).data, list, outline)[at]?.actions.length, rule.actions.length + 1);
        assert.deepEqual(commentsOf(longer), commentsOf(text));
        await checked({ ...source, text: longer });
        assert.equal(rulesAt(parse(removeTidily(text, rule.path, 2)).data, list, outline).length, rules.length - 1);
        if (at > 0) assert.equal(swapWithNext(swapWithNext(text, list, at - 1), list, at - 1), text);
      }
    }
  }
});

test("the same edits give the same world, however it is written", async () => {
  const styles: Record<string, (data: unknown) => string> = {
    "wide.yaml": (data) => stringify(data, { indent: 5, indentSeq: false, lineWidth: 30 }),
    "narrow.yaml": (data) => stringify(data, { indent: 3, defaultStringType: "QUOTE_SINGLE" }),
    "blocks.yaml": (data) =>
      stringify(data, (_, value: unknown) =>
        typeof value === "string" && value.startsWith("(") ? `${value.trimEnd()}\n` : value,
      ),
    "flow.yaml": (data) =>
      stringify(data, { collectionStyle: "flow", defaultStringType: "QUOTE_DOUBLE", defaultKeyType: "PLAIN" }),
    "tabs.json": (data) => JSON.stringify(data, null, "\t"),
    "line.json": (data) => JSON.stringify(data),
  };
  const unspaced = (data: unknown) => JSON.stringify(data, null, 1).replace(/\\n| /g, "");
  const edited = (text: string, outline: Outline) => {
    text = addSpecies(text, { name: "sprite", emoji: "🧚", colour: "#aa33ff" }, 3, outline);
    for (const list of ruleLists(outline)) {
      const first = () => rulesAt(parse(text).data, list, outline)[0] ?? assert.fail();
      text = addItem(text, list, "(in (x) [2 3])", outline);
      text = addAction(text, first(), "(chance 0.25)", outline);
      if (!first().when) text = addCondition(text, first(), "(chance 0.5)", outline);
      const when = first().when ?? assert.fail();
      text = replacePart(text, when, when, `(not ${when.text})`, outline);
      text = swapWithNext(addItem(text, list, { do: "(die)" }, outline), list, 0);
      text = removeTidily(text, first().path, 2);
    }
    return text;
  };
  for (const { source } of examples.filter(({ name }) =>
    ["falling-sand", "smart-eater", "wolf-sheep", "ising"].includes(name),
  )) {
    const outline = await checked(source);
    const expected = parse(edited(source.text, outline)).data;
    for (const [name, style] of Object.entries(styles)) {
      const text = edited(style(outline.data), outline);
      assert.equal(unspaced(name.endsWith(".json") ? JSON.parse(text) : parse(text).data), unspaced(expected), name);
      await checked({ name, text });
    }
  }
});

test("replacing a number changes that number alone, in both spellings", async () => {
  let replaced = 0;
  for (const { source } of examples) {
    const outline = await checked(source);
    const lists = ruleLists(outline).flatMap((list) => [list, [...list.slice(0, 2), "events", "key space"]]);
    for (const root of lists
      .filter((list) => !isShared(source.text, list))
      .flatMap((list) => rulesAt(outline.data, list, outline))
      .flatMap(({ when }) => when ?? [])) {
      const number = partsOf(root).find(({ text }) => /^\d+$/.test(text));
      if (!number) continue;
      const text = replacePart(source.text, root, number, "424242", outline);
      assert.equal(text.replace("424242", number.text), source.text);
      replaced++;
    }
  }
  assert(replaced > 20);
});

test("a phrase goes into a JSON world in the list spelling", async () => {
  const text = `{"species": {"fox": {"fields": {"age": 0}, "rules": [{"when": ["not", ["chance", 0.5]], "do": ["die"]}]}}}`;
  const outline = await checked({ name: "fox.json", text });
  const path = ["species", "fox", "rules", 0, "when"];
  const root = readExpression(dataAt(outline.data, path) ?? null, path, outline);
  const changed = replacePart(text, root, root.items[1] ?? root, "(> age (count fox))", outline);
  assert.equal(changed, text.replace(`["chance", 0.5]`, `[">", ["field", "age"], ["count", "fox"]]`));
  await checked({ name: "fox.json", text: changed });
});

test("menus take for data the lists that the program does", async () => {
  const lists = [
    ["array.Length", ["range", 5]],
    ["length", ["range", 5]],
    ["array.Length", ["range", ["+", 2, 3]]],
    ["array.Length", ["basic.Field", "row"]],
    ["condition.In", "list", ["list", "grid"]],
    ["in", "list", ["list", "grid"]],
    ["condition.Equal", ["range", 2], [0, 1]],
    ["condition.Equal", ["abs", -2], 2],
    ["condition.In", 1, [["abs", -1], 2]],
  ];
  const valueOf = async (measure: Data) => {
    const text = JSON.stringify({ params: { row: [1, 2, 3] }, species: { fox: {} }, measures: { measure } });
    await connection.ask("open", { source: { name: "fox.json", text }, seed: 1 });
    return (await connection.ask("frame", {})).reply.values;
  };
  const outline = new Outline("", [], language);
  for (const list of lists) {
    const { text } = readExpression(list, [], outline);
    assert.deepEqual(await valueOf(text), await valueOf(list), text);
  }
});

test("menus put no call where it would be data", () => {
  const text = `{"stop": ["condition.In", ["step"], [2, 3]]}`;
  const outline = new Outline(text, [], language);
  const root = readExpression(dataAt(outline.data, ["stop"]) ?? null, ["stop"], outline);
  const list = root.items[2] ?? assert.fail();
  assert.equal(replacePart(text, root, list, "[2 4]", outline), text.replace("3", "4"));
  assert.throws(() => replacePart(text, root, list, "(range 3)", outline), CannotEdit);
});

test("copying a library's species changes no history", async () => {
  const source = examples.find(({ name }) => name === "valley")?.source ?? assert.fail();
  const outline = await checked(source);
  const text = outline.species.reduce((now, species) => copySpecies(now, species, outline), source.text);
  assert((await checked({ ...source, text })).species.every(({ library }) => library === null));
  assert.equal(await hashOf({ ...source, text }), await hashOf(source));
});

test("renaming a species leaves every example whole", async () => {
  for (const { source } of examples) {
    const outline = await checked(source);
    const species = outline.species.findLast(({ library }) => library === null);
    if (!species) continue;
    const was = { name: species.name, emoji: "", colour: "" };
    const text = setLooks(source.text, species, was, { ...was, name: "zebra" }, outline);
    assert((await checked({ ...source, text })).oneSpecies("zebra"));
    assert.deepEqual(commentsOf(text), commentsOf(source.text));
  }
});

test("renaming a species follows it into charts, and leaves alone an operator of its name", async () => {
  const outline = await checked({ name: "hive.yaml", text: hive });
  const renamed = (old: string) => {
    const was = { name: old, emoji: "", colour: "" };
    return setLooks(hive, outline.oneSpecies(old) ?? assert.fail(), was, { ...was, name: "zebra" }, outline);
  };
  assert.equal(renamed("bee"), hive.replace(/\bbee\b/g, "zebra"));
  assert.equal(renamed("link"), hive.replace("link:", "zebra:").replace("link]", "zebra]"));
});

test("a species takes its lines, its placement and the phases that only it has when it goes", async () => {
  const text = hive.replace("[[link, foes, [find, bee]]]", "(die)");
  const left = await checked({
    name: "hive.yaml",
    text: removeSpecies(text, "bee", await checked({ name: "hive.yaml", text })),
  });
  assert.deepEqual(dataAt(left.data, ["charts"]), { all: { lines: ["wasp", "link"] } });
  assert.deepEqual(dataAt(left.data, ["schedule"]), [{ do: "fly", times: 2 }, "rest"]);
  assert.deepEqual(dataAt(left.data, ["start"]), [{ scatter: { wasp: 1 } }]);
});

test("a placement's condition stays with those whom it places", async () => {
  const outline = await checked({ name: "hive.yaml", text: hive });
  const filled = setStart(hive, "bee", { how: "fill", amount: 0.5 }, outline);
  assert.deepEqual(dataAt(parse(filled).data, ["start", 1]), { fill: { bee: 0.5 }, where: "(< (x) 6)" });
  const added = addSpecies(hive, { name: "moth", emoji: "", colour: "" }, 3, outline);
  assert.deepEqual(dataAt(parse(added).data, ["start", 0]), { scatter: { wasp: 1, moth: 3 } });
});

test("a rule that needs turns changes the order under which it runs, and a move needs none", () => {
  const orders = (text: string, phase: string) =>
    syncOrders("bee", ["species", "bee", "phases", phase], new Outline(text, [], language));
  const together = hive.replace("update: random", "update: sync");
  assert.deepEqual(orders(hive, "fly"), []);
  assert.deepEqual(orders(hive.replace("times: 2", "update: sync"), "fly"), [["schedule", 1, "update"]]);
  assert.deepEqual(orders(together.replace("times: 2", "update: scan"), "fly"), []);
  assert.deepEqual(orders(together, "meet"), [["world", "update"]]);
  const phrases = new Phrases(new Outline(hive, [], language), "bee");
  assert.deepEqual(
    ["(move e)", "(swap e)"].map((action) => phrases.needsTurns(readText(action))),
    [false, true],
  );
});

test("every phrase of every menu passes the checker, and is read back", async () => {
  const world = (rule: string) =>
    `use: [elife]\nworld: {update: random}\nspecies:\n  fox:\n    fields: {energy: 5}\n    rules:\n      - ${rule}\n`;
  const uses: [Slot, (expression: string) => string][] = [
    ["action", (action) => action],
    ["condition", (condition) => `(when (and ${condition} (chance 0.5)) (die))`],
    ["number", (number) => `(set energy ${number})`],
    ["spot", (spot) => `(move ${spot})`],
    ["what", (what) => `(move (find ${what}))`],
    ["where", (where) => `(move (find empty ${where}))`],
  ];
  const phrases = new Phrases(await checked({ name: "fox.yaml", text: world("(die)") }), "fox");
  for (const [slot, use] of uses) {
    for (const phrase of phrases.menu(slot)) {
      const expression = phrases.instance(phrase);
      await checked({ name: "fox.yaml", text: world(use(expression)) });
      assert.equal(phrases.match(readText(expression), slot)?.phrase.words, phrase.words, expression);
    }
  }
  assert(
    phrases.menu("number").some(({ pattern }) => pattern.text === "(sqrt $number)"),
    "the table fills the menus",
  );
  assert(
    phrases.menu("action").some(({ pattern }) => pattern.text === "(eat $spot)"),
    "so do the world's functions",
  );
});
