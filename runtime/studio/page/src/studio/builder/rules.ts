// A species' rules and actions, as they are found in the text and changed there.
import { type Data, dataAt, entriesAt, isMapping, keysAt, parse, type Path, textAt } from "../text/data";
import type { Outline } from "../text/outline";
import { put, remove, swapWithNext, wrap } from "../text/splice";
import { asData, type Expr, isCall, readExpression } from "./expression";

export interface Rule {
  path: Path;
  name: string;
  when: Expr | null;
  set: [string, Expr][];
  actions: Expr[];
  /** It has keys that menus do not show. */
  unusual: boolean;
}

/** Where a list is taken, one item may stand alone. */
export function itemsAt(root: Data, path: Path, outline: Outline): { data: Data; path: Path }[] {
  const data = dataAt(root, path) ?? null;
  if (!Array.isArray(data) || isCall(data, outline)) return data === null ? [] : [{ data, path }];
  return data.map((item, at) => ({ data: item, path: [...path, at] }));
}

export function actionsAt(root: Data, path: Path, outline: Outline): Expr[] {
  return itemsAt(root, path, outline).map((item) => readExpression(item.data, item.path, outline));
}

export function rulesAt(root: Data, list: Path, outline: Outline): Rule[] {
  return itemsAt(root, list, outline).map(({ data, path }) => {
    const read = (value: Data, ...keys: Path) => readExpression(value, [...path, ...keys], outline);
    if (!isMapping(data)) return { path, name: "", when: null, set: [], actions: [read(data)], unusual: false };
    const when = dataAt(data, ["when"]);
    return {
      path,
      name: textAt(data, "name"),
      when: when === undefined ? null : read(when, "when"),
      set: entriesAt(data, "set").map(([name, value]) => [name, read(value, "set", name)]),
      actions: actionsAt(root, [...path, "do"], outline),
      unusual: keysAt(data).some((key) => !["name", "when", "set", "do"].includes(key)),
    };
  });
}

/** `alone` lets a first item stand without a list. */
export function addItem(text: string, list: Path, item: Data, outline: Outline, alone = false): string {
  const items = itemsAt(parse(text).data, list, outline);
  if (!items.length) return outline.put(text, list, alone ? item : [item]);
  const listed = items[0]?.path === list ? wrap(text, list) : text;
  return put(listed, [...list, items.length], item);
}

/** A list or mapping that it leaves empty goes too, up to `keep` steps from the top. */
export function removeTidily(text: string, path: Path, keep: number): string {
  const above = path.slice(0, -1);
  const alone = Object.keys(dataAt(parse(text).data, above) ?? {}).length === 1;
  return alone && above.length > keep ? removeTidily(text, above, keep) : remove(text, path);
}

/** Gives a bare expression the long form, `- do: ...`, and says where the rule then is. */
function longForm(text: string, rule: Rule): { text: string; path: Path } {
  if (isMapping(dataAt(parse(text).data, rule.path))) return { text, path: rule.path };
  if (typeof rule.path.at(-1) === "number") return { text: wrap(text, rule.path, "do"), path: rule.path };
  const path = [...rule.path, 0];
  return { text: wrap(wrap(text, rule.path), path, "do"), path };
}

export function addCondition(text: string, rule: Rule, condition: string, outline: Outline): string {
  const long = longForm(text, rule);
  return outline.put(long.text, [...long.path, "when"], asData(condition));
}

function endsTurn({ items: [head, ...rest] }: Expr, outline: Outline, callers: string[] = []): boolean {
  const name = head?.text ?? "";
  const called = callers.includes(name) ? undefined : outline.function(name);
  if (called) return endsTurn(readExpression(called.data, [], outline), outline, [...callers, name]);
  const ends = (part: Expr) => endsTurn(part, outline, callers);
  if (name === "if") return rest.length === 3 && rest.slice(1).every(ends);
  return name === "do" || name === "let" ? rest.some(ends) : name === "die" || name === "become";
}

export function addAction(text: string, rule: Rule, action: string, outline: Outline): string {
  const long = longForm(text, rule);
  const list = [...long.path, "do"];
  const last = rule.actions.at(-1);
  const added = addItem(long.text, list, action, outline, true);
  // Nothing can follow one's own end, so a new action goes ahead of it.
  return last && endsTurn(last, outline) ? swapWithNext(added, list, rule.actions.length - 1) : added;
}
