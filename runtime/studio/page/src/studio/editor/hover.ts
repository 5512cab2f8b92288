// Help on the key, operator or name under the pointer.
import { syntaxTree } from "@codemirror/language";
import type { EditorState, Extension } from "@codemirror/state";
import { hoverTooltip, type Tooltip } from "@codemirror/view";
import type { Range } from "../text/data";
import { expressionIn, isKey, isScalar, keysTo } from "./syntax";
import { heads, helpOn, type Knowledge, names, namesMeant, ownerAt, type Word } from "./words";

function tooltip({ from, to }: Range, word: Pick<Word, "form" | "help"> | undefined): Tooltip | null {
  return word ? { pos: from, end: to, above: true, create: () => ({ dom: helpOn(word) }) } : null;
}

function helpAt(state: EditorState, at: number, side: -1 | 1, knowledge: Knowledge): Tooltip | null {
  const node = syntaxTree(state).resolveInner(at, side);
  if (!isScalar(node)) return null;
  const keys = keysTo(node, state.doc);
  if (isKey(node)) {
    const form = keys.at(-1) ?? "";
    const help = knowledge.schema.keysUnder(keys.slice(0, -1)).get(form);
    return tooltip(node, help ? { form, help } : undefined);
  }
  const outline = knowledge.outline();
  const tokens = expressionIn(node, state.doc, knowledge.schema);
  if (!tokens) {
    const meant = namesMeant(outline, (meaning) => knowledge.schema.holds(keys, meaning));
    return tooltip(
      node,
      meant.find(({ label }) => label === state.sliceDoc(node.from, node.to)),
    );
  }
  const token = tokens.find(({ from, to }) => (side < 0 ? at <= to : at < to) && from <= at);
  if (!token) return null;
  const words = [...(token.kind === "head" ? heads(outline) : []), ...names(outline, ownerAt(keys))];
  return tooltip(
    token,
    words.find(({ label }) => label === token.text),
  );
}

export function hovering(knowledge: Knowledge): Extension {
  return hoverTooltip((view, at, side) => helpAt(view.state, at, side, knowledge), { hideOnChange: true });
}
