// One species in the builder: its looks, how many start, what it remembers, and its rules.
import { type Child, el } from "../../dom";
import { icon } from "../../icons";
import { type Data, entriesAt, isMapping, keysAt, textAt } from "../text/data";
import { type Declared, emojiOf } from "../text/outline";
import type { BuilderContext } from "./context";
import { keyed, numberBox, picker, remover, tidy } from "./controls";
import { readExpression } from "./expression";
import { askFieldName, askLooks } from "./looks";
import { firstField } from "./phrases";
import { clause, problemNotes, RuleCards, speciesDepth } from "./rule_cards";
import { itemsAt, removeTidily } from "./rules";
import {
  addField,
  copySpecies,
  type Looks,
  newName,
  removeSpecies,
  setLooks,
  setStart,
  type Start,
  startOf,
} from "./species";

export function looksOf(species: Declared): Looks {
  const colour = textAt(species.data, "colour") || textAt(species.data, "color");
  return { name: species.name, emoji: emojiOf(species), colour };
}

export function topic(title: string, about: string, ...content: Child[]): HTMLElement {
  const head = el("header", {}, el("h2", {}, title), about && el("p", { class: "muted small" }, about));
  return el("section", { class: "topic", "aria-label": title }, head, ...content);
}

function heading(context: BuilderContext, species: Declared): HTMLElement {
  const { name, library } = species;
  const title = el("h2", {}, `${emojiOf(species)} ${name}`.trim());
  if (library !== null) {
    const copy = keyed(
      "copy",
      "Make my own copy",
      () => context.edit((text) => copySpecies(text, species, context.outline), "looks"),
      {
        icon: "copy",
      },
    );
    return el(
      "div",
      { class: "stack" },
      title,
      el(
        "div",
        { class: "notice row" },
        el("p", {}, `It comes from the library ${library}. To change its rules, copy it into this world.`),
        copy,
      ),
    );
  }
  const change = () =>
    askLooks(looksOf(species), (looks) => {
      const changed = setLooks(context.text, species, looksOf(species), looks, context.outline);
      if (looks.name.trim() !== name) context.select(newName(looks.name, context.outline));
      return () => context.edit(() => changed);
    });
  const drop = () => context.edit((text) => removeSpecies(text, name, context.outline), "add species");
  const bin = keyed("remove", "Remove this species", drop, { icon: "trash", iconOnly: true, kind: "quiet" });
  return el("header", { class: "row" }, title, keyed("looks", "Name and looks", change, { icon: "brush" }), bin);
}

function start(context: BuilderContext, name: string, cards: RuleCards): HTMLElement {
  const { outline } = context;
  if (outline.isBackground(name)) return el("p", { class: "muted" }, "It fills every cell where nothing else stands.");
  const now = startOf(context.text, name, outline);
  const { how = "scatter", amount = 0 } = now ?? {};
  const set = (start: Start) => context.edit((text) => setStart(text, name, start, outline));
  const scale = how === "fill" ? 100 : 1;
  const shown =
    now && typeof amount !== "number"
      ? cards.sentence(readExpression(amount, now.path, outline), "number")
      : numberBox("start#", "How many start", tidy(Number(amount) * scale), (value) =>
          set({ how, amount: tidy(value / scale) }),
        );
  const words = {
    scatter: "scattered about",
    fill: typeof amount === "number" ? "% of the cells" : "as a share of the cells",
  };
  const unit = picker("start", "How they start", how, words, (to) =>
    set(to === "fill" ? { how: to, amount: 0.3 } : { how: "scatter", amount: 20 }),
  );
  const drawn =
    !now && /"(map|file|rle|macrocell|setup)":/.test(JSON.stringify({ ...(outline.data as object), tests: null }));
  const line = el(
    "div",
    { class: "sentence" },
    shown,
    unit,
    drawn && el("span", { class: "muted" }, "besides any that the world places"),
  );
  const wherePath = [...(now?.path.slice(0, -2) ?? []), "where"];
  const where = now?.where !== undefined && readExpression(now.where, wherePath, outline);
  return el(
    "div",
    { class: "clauses" },
    clause("Start with", line),
    where && clause("where", cards.sentence(where, "condition")),
    ...(now ? [now.path, wherePath].flatMap((path) => problemNotes(context, path)) : []),
  );
}

function values(context: BuilderContext, species: Declared, key: "fields" | "let", cards: RuleCards): HTMLElement[] {
  return entriesAt(species.data, key).flatMap(([name, data]) => {
    const path = ["species", species.name, key, name];
    const long = isMapping(data) ? data.start : undefined;
    const start = readExpression(long ?? data, long === undefined ? path : [...path, "start"], context.outline);
    const holds = key === "fields" ? textAt(data, "holds") : "";
    const emptyList = holds !== "" && (long === undefined || start.text === "[]");
    const sentence = emptyList ? el("div", { class: "sentence" }) : cards.sentence(start, "value");
    const words = emptyList ? ` is a list of ${holds}, empty at first` : key === "fields" ? " starts as" : " is";
    sentence.prepend(el("span", { class: "words" }, el("strong", {}, name), words));
    const drop = () => context.edit((text) => removeTidily(text, path, speciesDepth), "add field");
    return [
      el("div", { class: "clause" }, sentence, remover(`${path.join("/")}-`, `Remove ${name}`, drop)),
      ...problemNotes(context, path),
    ];
  });
}

function behaviour(context: BuilderContext, species: Declared, cards: RuleCards): Child[] {
  const { name, data } = species;
  const at = (...keys: string[]) => ["species", name, ...keys];
  const has = (key: string) => keysAt(data).includes(key);
  const [fields, events] = [keysAt(data, "fields"), keysAt(data, "events")];
  const everyTurn = itemsAt(data, ["always"], context.outline).length > 0;
  const remember = () =>
    askFieldName(fields.includes(firstField.name) ? "" : firstField.name, (typed) => {
      const field = newName(typed, context.outline, fields);
      return () => context.edit((text) => addField(text, name, field, firstField.start, context.outline));
    });
  const extras = el(
    "div",
    { class: "extras" },
    keyed("add field", "Remember a number", remember, { icon: "plus", kind: "quiet" }),
    !everyTurn &&
      cards.everyTurnAdder(at("always"), el("span", { class: "row" }, icon("plus"), "Do something in every turn")),
    !events.includes("click") &&
      keyed("add click", "Answer a click", () => cards.addRule(at("events", "click"), []), {
        icon: "plus",
        kind: "quiet",
      }),
  );
  return [
    fields.length > 0 && topic("It remembers", "", ...values(context, species, "fields", cards)),
    has("let") && topic("It works out", "As each turn begins.", ...values(context, species, "let", cards)),
    everyTurn && topic("In every turn", "Before its rules.", cards.everyTurn(at("always"))),
    ...keysAt(data, "phases").map((phase) =>
      topic(`In the phase ${phase}`, "It follows the first rule that fits.", cards.rules(at("phases", phase))),
    ),
    topic("Rules", "In each turn it follows the first rule that fits, and no other.", cards.rules(at("rules"))),
    ...events.map((event) =>
      topic(event === "click" ? "On a click" : `On the ${event}`, "", cards.rules(at("events", event))),
    ),
    extras,
  ];
}

export function speciesPanel(context: BuilderContext, species: Declared): Child[] {
  const root: Data = { species: { [species.name]: species.data } };
  const cards = new RuleCards(context, species.name, root);
  const own = el(
    "fieldset",
    { class: "behaviour", disabled: species.library !== null },
    ...behaviour(context, species, cards),
  );
  return [heading(context, species), start(context, species.name, cards), own];
}
