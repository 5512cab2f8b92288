// An expression as a sentence, in which each phrase opens a menu.
import { type Child, el } from "../../dom";
import { isNumeral } from "../text/spell";
import { chip, type Choice, keyed, numberBox, remover, textBox, tidy } from "./controls";
import { type Expr, partsOf, withItem, withoutItem } from "./expression";
import { filled, type Match, type Phrase, type Phrases, slotOfHole, takesMany } from "./phrases";
import type { Slot } from "./wording";

const hole = /\$([a-z]+\d?)/;
const mostParts = 36;

const slotNames: Record<Slot, string> = {
  condition: "Condition",
  action: "Action",
  number: "Number",
  percent: "Chance",
  numbers: "Numbers",
  spot: "Place",
  what: "Who",
  where: "Where",
  species: "Species",
  field: "Field",
  compare: "Comparison",
  value: "Value",
};

function labelOf({ words }: Phrase): string {
  return words.replace(new RegExp(hole, "g"), (_, name: string) => (name === "compare" ? "is" : "…"));
}

/** The menu of a slot. `write` is given the expression that is chosen. */
export function choicesFor(phrases: Phrases, slot: Slot, write: (text: string) => void, old?: Match): Choice[] {
  return phrases.menu(slot).map((phrase) => ({
    label: labelOf(phrase),
    group: phrase.group,
    help: phrase.help,
    chosen: phrase === old?.phrase,
    choose: () => write(phrases.instance(phrase, old)),
  }));
}

export class Sentence {
  constructor(
    private readonly phrases: Phrases,
    private readonly replace: (part: Expr, text: string) => void,
    private readonly reveal: () => void,
  ) {}

  /** As text, if it is long or names values of its own. */
  of(expr: Expr, slot: Slot, key: string): HTMLElement {
    const parts = partsOf(expr);
    const binds = ({ items }: Expr) => this.phrases.outline.operator(items[0]?.text ?? "")?.types.includes("bindings");
    if (parts.length <= mostParts && !parts.some((part) => part.kind === "other" || binds(part))) {
      return el(
        "div",
        { class: "sentence" },
        this.part(expr, slot, key, (text) => this.replace(expr, text)),
      );
    }
    return asText(expr.text, key, this.reveal);
  }

  private part(expr: Expr, slot: Slot, key: string, write: (text: string) => void): HTMLElement {
    if (slot === "numbers" && expr.kind === "list" && expr.items.every(({ text }) => isNumeral(text))) {
      return this.numbers(expr, key, write);
    }
    const numeric = ["number", "percent", "value"].includes(slot);
    // Any value or action may stand as a condition, though the menu offers none.
    const match =
      this.phrases.match(expr, slot) ?? this.phrases.match(expr, "value") ?? this.phrases.match(expr, "action");
    const choices = choicesFor(this.phrases, slot, write, match);
    const first = this.phrases.firstValue(slot);
    if (numeric) choices.unshift({ label: "a number", chosen: isNumeral(expr.text), choose: () => write(first) });
    if (slot === "numbers") choices.push({ label: "a list of numbers", choose: () => write(first) });
    const menu = (face: Child, kind?: string) => chip(key, slotNames[slot], face, choices, kind);
    if (numeric && isNumeral(expr.text)) {
      const scale = slot === "percent" ? 100 : 1;
      const set = (value: number) => write(String(tidy(value / scale)));
      const box = numberBox(`${key}#`, slot === "percent" ? "Percent" : "Amount", tidy(Number(expr.text) * scale), set);
      return el("span", { class: "amount" }, box, menu(slot === "percent" && "%", "bare"));
    }
    return match ? this.phrase(expr, match, key, menu, write) : menu(el("code", {}, expr.text));
  }

  /** Its first words open the menu. */
  private phrase(
    expr: Expr,
    match: Match,
    key: string,
    menu: (face: Child) => HTMLElement,
    write: (text: string) => void,
  ): HTMLElement {
    const pieces = match.phrase.words.split(hole).map((piece) => piece.trim());
    const lead = pieces.findIndex((piece, at) => at % 2 === 0 && piece !== "");
    const children = pieces.map((piece, at) => {
      if (at % 2) return this.hole(expr, match, piece, `${key}/${piece}`, write);
      return at === lead ? menu(piece) : piece && el("span", { class: "words" }, piece);
    });
    return el("span", { class: "phrase" }, ...children);
  }

  private hole(expr: Expr, match: Match, name: string, key: string, write: (text: string) => void): HTMLElement {
    const slot = slotOfHole(name);
    const parts = match.holes.get(name) ?? [];
    const repeated = match.phrase.pattern.text.split(hole).filter((piece, at) => at % 2 && piece === name).length > 1;
    const rewrite = (text: string) =>
      write(filled(match.phrase, (other) => (other === name ? text : (match.holes.get(other)?.[0]?.text ?? ""))));
    const shown = (part: Expr, key: string) =>
      this.part(part, slot, key, repeated ? rewrite : (text) => this.replace(part, text));
    if (!takesMany(match.phrase, name)) return shown(parts[0] ?? expr, key);

    const rows = parts.map((part, at) => {
      const drop = () => write(withoutItem(expr, expr.items.length - parts.length + at));
      const sentence = el("div", { class: "sentence" }, shown(part, `${key}/${at}`));
      return el(
        "div",
        { class: "clause" },
        sentence,
        parts.length > 1 && remover(`${key}/${at}-`, "Remove this part", drop),
      );
    });
    const more = choicesFor(this.phrases, slot, (text) => write(withItem(expr, text)));
    return el("div", { class: "nested" }, ...rows, chip(`${key}+`, "Add another", "+ another", more, "adder"));
  }

  private numbers(list: Expr, key: string, write: (text: string) => void): HTMLElement {
    const box = textBox(`${key}#`, "Numbers", list.items.map(({ text }) => text).join(" "), (typed) => {
      const numerals = typed.split(/[\s,]+/).filter(Boolean);
      const valid = numerals.length > 0 && numerals.every(isNumeral);
      box.ariaInvalid = String(!valid);
      if (valid) write(`[${numerals.join(" ")}]`);
    });
    box.className = "number-box";
    box.size = Math.max(5, box.value.length + 2);
    return box;
  }
}

export function asText(text: string, key: string, reveal: () => void): HTMLElement {
  const edit = keyed(key, "Edit as text", reveal, { icon: "code", kind: "quiet" });
  return el("div", { class: "as-text" }, el("pre", {}, text), edit);
}
