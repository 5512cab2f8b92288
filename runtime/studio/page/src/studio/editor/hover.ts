// Help on the key, operator or name under the pointer.
import { syntaxTree } from "@codemirror/language";
import type { EditorState, Extension } from "@codemirror/state";
import { hoverTooltip, type Tooltip } from "@codemirror/view";
import { expressionIn, isKey, isScalar, keysTo } from "./syntax";
import { heads, helpOn, type Knowledge, names, ownerAt } from "./words";

function helpAt(state: EditorState, at: number, side: -1 | 1, knowledge: Knowledge): Tooltip | null {
  const node = syntaxTree(state).resolveInner(at, side);
  if (!isScalar(node)) return null;
  const keys = keysTo(node, state.doc);
  if (isKey(node)) {
    const form = keys.at(-1) ?? "";
    const help = knowledge.schema.keysUnder(keys.slice(0, -1)).get(form);
    return help ? { pos: node.from, end: node.to, above: true, create: () => ({ dom: helpOn({ form, help }) }) } : null;
  }
  const token = expressionIn(node, state.doc, knowledge.schema)?.find(
    ({ from, to }) => (side < 0 ? at <= to : at < to) && from <= at,
  );
  if (!token) return null;
  const outline = knowledge.outline();
  const words = [...(token.kind === "head" ? heads(outline) : []), ...names(outline, ownerAt(keys))];
  const word = words.find(({ label }) => label === token.text);
  return word ? { pos: token.from, end: token.to, above: true, create: () => ({ dom: helpOn(word) }) } : null;
}

export function hovering(knowledge: Knowledge): Extension {
  return hoverTooltip((view, at, side) => helpAt(view.state, at, side, knowledge), { hideOnChange: true });
}
