// The menus for one species: which phrases each slot offers, and which of them says a given expression.
import type { Operator } from "../../protocol";
import { directions, emojiOf, type Outline, typeOfArgument, type Variable, type WorldFunction } from "../text/outline";
import { isNumeral } from "../text/spell";
import { type Expr, partsOf, readExpression, readText } from "./expression";
import { type Slot, slotOfType, topicsOfSlot, wording } from "./wording";

export interface Phrase {
  pattern: Expr;
  words: string;
  /** The menu's heading for it, or "". */
  group: string;
  help: string;
}

/** What stands in each hole, by the hole's name: "number2". */
export type Holes = Map<string, Expr[]>;

export interface Match {
  phrase: Phrase;
  holes: Holes;
}

/** The field that a species is given when a phrase needs one and it has none. */
export const firstField = { name: "energy", start: 10 };

const holePattern = /\$([a-z]+\d?)(?:=([^\s)]+))?(\.\.\.)?/g;

function holeOf(pattern: Expr): { name: string; rest: boolean } | undefined {
  const [found] = pattern.kind === "atom" ? pattern.text.matchAll(holePattern) : [];
  return found && { name: found[1] ?? "", rest: found[3] !== undefined };
}

export function slotOfHole(name: string): Slot {
  return name.replace(/\d$/, "") as Slot;
}

export function takesMany(phrase: Phrase, name: string): boolean {
  return phrase.pattern.text.includes(`$${name}...`);
}

/** The pattern with each hole filled. */
export function filled(
  phrase: Phrase,
  fill: (name: string, first: string | undefined, many: boolean) => string,
): string {
  return phrase.pattern.text.replace(holePattern, (_, name: string, first: string | undefined, many?: string) =>
    fill(name, first, many !== undefined),
  );
}

function holesFor(slots: Slot[]): string[] {
  return slots.map((slot, at) => {
    const earlier = slots.slice(0, at).filter((other) => other === slot).length;
    return `$${slot}${earlier ? String(earlier + 1) : ""}`;
  });
}

function slotAt(operator: Operator, position: number): Slot {
  return slotOfType[typeOfArgument(operator, position)] ?? "number";
}

export class Phrases {
  private readonly menus = new Map<Slot, Phrase[]>();
  private readonly variables: Variable[];

  constructor(
    readonly outline: Outline,
    readonly species: string,
  ) {
    this.variables = outline.variables(species);
  }

  menu(slot: Slot): Phrase[] {
    const menu = this.menus.get(slot) ?? this.compose(slot);
    this.menus.set(slot, menu);
    return menu;
  }

  match(expr: Expr, slot: Slot): Match | undefined {
    for (const phrase of this.menu(slot)) {
      const holes: Holes = new Map();
      if (this.fits(phrase.pattern, expr, holes)) return { phrase, holes };
    }
    return undefined;
  }

  /** The expression for a newly chosen phrase, which keeps what the old one had in holes of the same name. */
  instance(phrase: Phrase, old?: Match): string {
    return filled(phrase, (name, first, many) => {
      const kept = old?.holes.get(name)?.map((expr) => expr.text);
      if (kept?.length) return (many ? kept : kept.slice(0, 1)).join(" ");
      return first ?? this.firstValue(slotOfHole(name));
    });
  }

  firstValue(slot: Slot): string {
    const others = this.outline.species.filter(({ name }) => name !== this.species);
    const living = others.filter(({ name }) => !this.outline.isBackground(name));
    const other = (living.find(({ library }) => library === null) ?? living[0])?.name;
    const values: Record<Slot, string> = {
      condition: "(chance 0.1)",
      action: this.outline.isBackground(this.species) ? `(become ${other ?? this.species})` : "(die)",
      number: "1",
      percent: "0.1",
      numbers: "[2 3]",
      spot: "(find empty)",
      what: other ?? this.species,
      where: "(disc 3)",
      species: other ?? others[0]?.name ?? this.species,
      field:
        this.fields().find(({ data }) => typeof data === "number")?.name ?? this.fields()[0]?.name ?? firstField.name,
      compare: "=",
      value: "1",
    };
    return values[slot];
  }

  /** Whether it does more to the grid than a `sync` layer allows, which is to change nobody else. */
  needsTurns(expr: Expr): boolean {
    return this.calls(expr).some((call) => {
      const name = call.items[0]?.text ?? "";
      return ["swap", "link", "unlink"].includes(name) || (name === "with" && this.acts(call));
    });
  }

  private fields(): Variable[] {
    return this.variables.filter(({ kind }) => kind === "field" || kind === "global");
  }

  private bodyOf(called: WorldFunction): Expr {
    return readExpression(called.data, [], this.outline);
  }

  /** Those of the functions that it calls, too. */
  private calls(expr: Expr, seen = new Set<WorldFunction>()): Expr[] {
    return partsOf(expr).flatMap((part) => {
      if (part.kind !== "call") return [];
      const called = this.outline.function(part.items[0]?.text ?? "");
      if (!called) return [part];
      return seen.has(called) ? [] : this.calls(this.bodyOf(called), seen.add(called));
    });
  }

  private acts(expr: Expr): boolean {
    return this.calls(expr).some((call) => this.outline.operator(call.items[0]?.text ?? "")?.effect === "action");
  }

  private canonical(name: string): string {
    return this.outline.function(name) ? name : (this.outline.operator(name)?.names[0] ?? name);
  }

  private fits(pattern: Expr, expr: Expr, holes: Holes, isHead = false): boolean {
    const text = isHead ? this.canonical(expr.text) : expr.text;
    const hole = holeOf(pattern);
    if (hole) {
      const slot = slotOfHole(hole.name);
      const earlier = holes.get(hole.name)?.[0];
      holes.set(hole.name, [{ ...expr, text }]);
      if (earlier) return earlier.text === text;
      if (slot === "field" && text === firstField.name) return true;
      return (slot !== "compare" && slot !== "field") || this.menu(slot).some((each) => each.pattern.text === text);
    }
    if (pattern.kind !== expr.kind) return false;
    if (pattern.kind === "atom") return pattern.text === text;
    const last = pattern.items.length - 1;
    const rest = holeOf(pattern.items[last] ?? pattern);
    if (rest?.rest) holes.set(rest.name, expr.items.slice(last));
    if (rest?.rest ? expr.items.length <= last : expr.items.length !== pattern.items.length) return false;
    return pattern.items.slice(0, rest?.rest ? last : undefined).every((item, at) => {
      const other = expr.items[at];
      return other !== undefined && this.fits(item, other, holes, at === 0);
    });
  }

  private phrase(pattern: string, words: string, group = ""): Phrase {
    const read = readText(pattern);
    return { pattern: read, words, group, help: this.outline.operator(read.items[0]?.text ?? "")?.help ?? "" };
  }

  private compose(slot: Slot): Phrase[] {
    if (slot === "value") {
      const groups = { number: "Numbers", spot: "Places", species: "Species", condition: "Yes or no" };
      return Object.entries(groups).flatMap(([of, group]) => this.menu(of as Slot).map((each) => ({ ...each, group })));
    }
    const worded = (wording[slot === "percent" ? "number" : slot] ?? [])
      .map(([pattern, words]) => this.phrase(pattern, words))
      .filter(({ pattern }) => partsOf(pattern).every((part) => this.meansWhatItSays(part)));
    return [...this.speciesFor(slot), ...worded, ...this.namesFor(slot), ...this.functionsFor(slot)].concat(
      this.operatorsFor(slot, worded),
    );
  }

  /** Its operator is in the table, and no function of the world hides that. */
  private meansWhatItSays(part: Expr): boolean {
    const head = part.items[0]?.text;
    return (
      head === undefined || head.startsWith("$") || (!!this.outline.operator(head) && !this.outline.function(head))
    );
  }

  private speciesFor(slot: Slot): Phrase[] {
    if (slot !== "species" && slot !== "what") return [];
    return this.outline.species.map((each) => this.phrase(each.name, `${emojiOf(each)} ${each.name}`.trim()));
  }

  /** Where a variable is of use, as far as its first value shows. */
  private suits({ data }: Variable, slot: Slot): boolean {
    const start = readExpression(data, [], this.outline);
    const head = start.items[0]?.text ?? start.text;
    if (start.kind === "list") return false;
    if (isNumeral(head) || /^(random.*|normal|count|[-+*/])$/.test(head))
      return slot === "number" || slot === "percent";
    if (head === "true" || head === "false") return slot === "condition";
    if (/^(find|nearest|best|nobody|me)$/.test(head)) return slot === "spot" || slot === "condition";
    if (Object.hasOwn(directions, head) || /^(cell|point|vector|polar)$/.test(head)) return slot === "spot";
    return ["number", "percent", "spot", "condition"].includes(slot);
  }

  private namesFor(slot: Slot): Phrase[] {
    if (slot === "field") return this.fields().map(({ name }) => this.phrase(name, name));
    const names = this.variables
      .filter((variable) => this.suits(variable, slot))
      .map(({ name, kind }) => {
        const words = slot === "condition" && kind === "let" ? `there is ${name}` : name;
        return this.phrase(name, words, "Names in this world");
      });
    if (slot !== "spot" && slot !== "where") return names;
    const lead = slot === "spot" ? "the cell" : "in the cell";
    return [
      ...names,
      ...Object.entries(directions).map(([name, way]) => this.phrase(name, `${lead} ${way}`, "Directions")),
    ];
  }

  /** The slot in which the function's body first uses its parameter. */
  private slotOfParameter(body: Expr, parameter: string): Slot {
    for (const call of this.calls(body)) {
      const operator = this.outline.operator(call.items[0]?.text ?? "");
      const position = call.items.findIndex((item) => item.text === parameter);
      const slot = operator && position > 0 ? slotAt(operator, position - 1) : "number";
      if (slot !== "number") return slot;
    }
    return "value";
  }

  private functionsFor(slot: Slot): Phrase[] {
    if (!["action", "condition", "number", "percent", "spot"].includes(slot)) return [];
    return this.outline.functions.flatMap((each) => {
      const body = this.bodyOf(each);
      if (this.acts(body) !== (slot === "action")) return [];
      const holes = holesFor(each.parameters.map((parameter) => this.slotOfParameter(body, parameter)));
      const form = [each.name, ...holes].join(" ");
      return [this.phrase(`(${form})`, form, "This world's own")];
    });
  }

  private operatorsFor(slot: Slot, worded: Phrase[]): Phrase[] {
    const everyWorded = [...worded, ...(slot === "number" ? this.menu("condition") : [])];
    return this.outline.language.operators.flatMap((operator) => {
      const name = operator.names[0] ?? "";
      if (!topicsOfSlot[slot]?.includes(operator.topic) || operator.types.some((type) => !slotOfType[type])) return [];
      if (everyWorded.some(({ pattern }) => pattern.items[0]?.text === name)) return [];
      const form = [name, ...holesFor(Array.from({ length: operator.least }, (_, at) => slotAt(operator, at)))].join(
        " ",
      );
      return [this.phrase(`(${form})`, form, "More operators")];
    });
  }
}
