// A species' rules, as cards that read "When ... do ...".
import { type Child, el } from "../../dom";
import { toast } from "../../widgets";
import { type Data, dataAt, type Path } from "../text/data";
import { spellBlock } from "../text/spell";
import { put, remove, swapWithNext } from "../text/splice";
import type { BuilderContext } from "./context";
import { chip, keyed, remover } from "./controls";
import { type Expr, partsOf, readText, replacePart, withItem, withoutItem } from "./expression";
import { firstField, Phrases } from "./phrases";
import { actionsAt, addAction, addCondition, addItem, removeTidily, type Rule, rulesAt } from "./rules";
import { scheduleLayer, syncOrders } from "./schedule";
import { asText, choicesFor, Sentence } from "./sentence";
import { addField } from "./species";
import type { Slot } from "./wording";

/** Tidying up after a removal stops at the species: `species`, and its name. */
export const speciesDepth = 2;
const phaseDepth = 4;

export function clause(lead: Child, ...rest: Child[]): HTMLElement {
  return el("div", { class: "clause" }, el("span", { class: "lead" }, lead), ...rest);
}

export function problemNotes(context: BuilderContext, path: Path): HTMLElement[] {
  return context
    .problemsAt(path)
    .map(({ severity, message, hint }) =>
      el("p", { class: `notice small ${severity}` }, message, hint && el("span", { class: "muted" }, ` — ${hint}`)),
    );
}

export class RuleCards {
  private readonly phrases: Phrases;

  /** `root` holds the species under `species`, as a world's file does. */
  constructor(
    private readonly context: BuilderContext,
    private readonly species: string,
    private readonly root: Data,
  ) {
    this.phrases = new Phrases(context.outline, species);
  }

  rules(list: Path): HTMLElement {
    const rules = rulesAt(this.root, list, this.context.outline);
    const cards = rules.map((rule, at) => {
      const text = () =>
        asText(spellBlock(dataAt(this.root, rule.path) ?? null, 2), rule.path.join("/"), () =>
          this.context.reveal(rule.path),
        );
      const body = rule.unusual ? [text()] : [...this.conditions(rule), ...this.effects(rule)];
      const label = `Rule ${at + 1}`;
      const head = el(
        "header",
        {},
        el("h3", {}, label, rule.name && el("span", {}, rule.name)),
        ...this.handles(list, rules, at),
      );
      return el(
        "section",
        { class: "card rule", "aria-label": label },
        head,
        ...body,
        ...problemNotes(this.context, rule.path),
      );
    });
    const add = keyed(`${list.join("/")}+`, "Add a rule", () => this.addRule(list, rules), { icon: "plus" });
    return el("div", { class: "rules" }, ...cards, add);
  }

  /** The species' `always`. */
  everyTurn(list: Path): HTMLElement {
    const actions = actionsAt(this.root, list, this.context.outline);
    const rows = actions.map((action, at) =>
      clause(at ? "and" : "Do", this.sentence(action, "action"), this.remover(action.path)),
    );
    rows.at(-1)?.querySelector(".sentence, .as-text")?.append(this.everyTurnAdder(list, "+ and"));
    return el("div", { class: "card clauses" }, ...rows, ...problemNotes(this.context, list));
  }

  everyTurnAdder(list: Path, face: Child): HTMLElement {
    const add = (text: string, action: string) => addItem(text, list, action, this.context.outline, true);
    return this.adder(list, "action", face, add, "Add an action for every turn");
  }

  /** `part` is the piece of `root` to show, if not the whole. */
  sentence(root: Expr, slot: Slot, part = root, key = root.path.join("/")): HTMLElement {
    const replace = (old: Expr, text: string) => this.replace(root, old, text);
    return new Sentence(this.phrases, replace, () => this.context.reveal(root.path)).of(part, slot, key);
  }

  addRule(list: Path, rules: Rule[]): void {
    const { outline } = this.context;
    const action = this.phrases.firstValue("action");
    const rule: Data = list.includes("events")
      ? { do: action }
      : { when: this.phrases.firstValue("condition"), do: action };
    // After a rule that always fires, it would never be reached.
    const ahead = rules.at(-1)?.when === null && !list.includes("events");
    const at = rules.length - (ahead ? 1 : 0);
    this.context.edit(
      (text) => {
        const added = this.scheduled(addItem(text, list, rule, outline), list);
        return ahead ? swapWithNext(added, list, at) : added;
      },
      [...list, at, "when"].join("/"),
    );
  }

  private scheduled(text: string, path: Path): string {
    const inTurn = path[0] === "species" && (path[2] === "rules" || path[2] === "always");
    return inTurn ? scheduleLayer(text, this.species, this.context.outline) : text;
  }

  /** A phase stays when its last rule goes, since the schedule names it. */
  private without(text: string, path: Path): string {
    if (path[2] !== "phases") return removeTidily(text, path, speciesDepth);
    return path.length === phaseDepth ? put(text, path, []) : removeTidily(text, path, phaseDepth);
  }

  private replace(root: Expr, old: Expr, expression: string): void {
    const whole = old === root && root.path.at(-1) === "when";
    if (whole && expression === "true") this.context.edit((text) => remove(text, root.path));
    else this.write(root.path, expression, (text) => replacePart(text, root, old, expression, this.context.outline));
  }

  /** Makes the change, and supplies what the new expression needs: a field to work on, and turns to act in. */
  private write(path: Path, expression: string, change: (text: string) => string): void {
    const { outline } = this.context;
    const expr = readText(expression);
    const known = [...outline.variables(this.species), ...outline.species].some(({ name }) => name === firstField.name);
    const lacksField = !known && partsOf(expr).some(({ text }) => text === firstField.name);
    const isClick = path[2] === "events" && path[3] === "click";
    const orders = !isClick && this.phrases.needsTurns(expr) ? syncOrders(this.species, path, outline) : [];
    this.context.edit((text) => {
      text = this.scheduled(change(text), path);
      if (lacksField) text = addField(text, this.species, firstField.name, firstField.start, this.context.outline);
      for (const order of orders) text = put(text, order, "random");
      if (orders.length > 0) toast("Everyone now takes turns, so that one can change another.");
      return text;
    });
  }

  private adder(
    path: Path,
    slot: Slot,
    face: Child,
    add: (text: string, expression: string) => string,
    label = slot === "action" ? "Add an action" : "Add a condition",
  ): HTMLElement {
    const choices = choicesFor(this.phrases, slot, (expression) =>
      this.write(path, expression, (text) => add(text, expression)),
    );

    return chip(
      `${path.join("/")}+`,
      label,
      face,
      choices.filter(({ label }) => label !== "always" && label !== "never"),
      "adder",
    );
  }

  private remover(path: Path): HTMLElement {
    return remover(`${path.join("/")}-`, "Remove this action", () =>
      this.context.edit((text) => this.without(text, path)),
    );
  }

  private handles(list: Path, rules: Rule[], at: number): Child[] {
    const key = (place: number, what: string) => `${list.join("/")}/${place}/${what}`;
    const mover = (icon: "up" | "down", to: number) => {
      const move = () => this.context.edit((text) => swapWithNext(text, list, Math.min(at, to)), key(to, icon));
      const made = keyed(key(at, icon), `Move ${icon}`, () => rules[to] && move(), {
        icon,
        iconOnly: true,
        kind: "quiet",
      });
      made.ariaDisabled = String(!rules[to]);
      return rules.length > 1 && made;
    };
    const drop = () => this.context.edit((text) => this.without(text, rules[at]?.path ?? list), `${list.join("/")}+`);
    const bin = keyed(key(at, "remove"), "Remove this rule", drop, { icon: "trash", iconOnly: true, kind: "quiet" });
    return [mover("up", at - 1), mover("down", at + 1), bin];
  }

  private conditions(rule: Rule): HTMLElement[] {
    const { when } = rule;
    const path = [...rule.path, "when"];
    const key = path.join("/");
    if (!when) {
      const write = (condition: string) =>
        this.write(path, condition, (text) => addCondition(text, rule, condition, this.context.outline));
      const choices = choicesFor(this.phrases, "condition", write, this.phrases.match(readText("true"), "condition"));
      return [clause("When", el("div", { class: "sentence" }, chip(key, "Condition", "always", choices)))];
    }
    const all = this.context.outline.operator(when.items[0]?.text ?? "")?.names[0] === "and" && when.items.length > 2;
    const parts = all ? when.items.slice(1) : [when];
    const without = (at: number) => (parts.length > 2 ? withoutItem(when, at + 1) : (parts[1 - at]?.text ?? "true"));
    const rows = parts.map((part, at) => {
      const drop =
        all && remover(`${key}/${at}-`, "Remove this condition", () => this.replace(when, when, without(at)));
      return clause(at ? "and" : "When", this.sentence(when, "condition", part, at ? `${key}/${at}` : key), drop);
    });
    const add = this.adder(path, "condition", "+ and", (text, more) =>
      replacePart(text, when, when, all ? withItem(when, more) : `(and ${when.text} ${more})`, this.context.outline),
    );
    rows.at(-1)?.querySelector(".sentence, .as-text")?.append(add);
    return rows;
  }

  private effects(rule: Rule): HTMLElement[] {
    const several = rule.set.length + rule.actions.length > 1;
    const stores = rule.set.map(([name, value]) => {
      const sentence = this.sentence(value, "value");
      sentence.prepend(el("span", { class: "words" }, `set ${name} to`));
      return { sentence, path: value.path };
    });
    const actions = rule.actions.map((action) => ({ sentence: this.sentence(action, "action"), path: action.path }));
    const rows = [...stores, ...actions].map(({ sentence, path }, at) =>
      clause(at ? "and" : "Do", sentence, several && this.remover(path)),
    );
    const add = this.adder(
      [...rule.path, "do"],
      "action",
      rows.length ? "+ and" : "+ something to do",
      (text, action) => addAction(text, rule, action, this.context.outline),
    );
    rows.at(-1)?.querySelector(".sentence, .as-text")?.append(add);
    return rows.length ? rows : [clause("Do", add)];
  }
}
