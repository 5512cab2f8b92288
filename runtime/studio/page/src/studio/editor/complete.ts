// Completion of keys, their values, operators and the world's own names.
import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { yamlLanguage } from "@codemirror/lang-yaml";
import { type Extension, Text } from "@codemirror/state";
import { nameCharacter, type Token } from "../text/tokens";
import { expressionIn, isKey, isScalar, keysTo, type SyntaxNode } from "./syntax";
import { heads, helpOn, type Knowledge, names, namesMeant, ownerAt, variableWords, type Word } from "./words";

const secondSpellings = /^(color|neighbor)/;
const wordBefore = new RegExp(`${nameCharacter.source}*$`, "u");
const wholeWord = new RegExp(`^${nameCharacter.source}*$`, "u");

/** What a word would be here, found by reading the text so far with a stand-in for it. */
function standIn(before: string, ending: string): { node: SyntaxNode; doc: Text } | undefined {
  const text = `${before}x${ending}`;
  const node = yamlLanguage.parser.parse(text).resolveInner(before.length, 1);
  return isScalar(node) ? { node, doc: Text.of(text.split("\n")) } : undefined;
}

function offered(word: Word): Completion {
  const { label, detail, own } = word;
  return { label, detail, boost: own ? 1 : label.includes(".") ? -99 : 0, info: () => helpOn(word) };
}

function keysFor(keys: string[], knowledge: Knowledge, ending: string): Completion[] {
  const outline = knowledge.outline();
  const settable = knowledge.schema.hasKeysOf(keys, "variable-name") ? variableWords(outline, ownerAt(keys)) : [];
  const words = [
    ...namesMeant(outline, (meaning) => knowledge.schema.hasKeysOf(keys, meaning)),
    ...settable.filter(({ detail }) => /field|global/.test(detail)),
  ];
  const known = [...knowledge.schema.keysUnder(keys)]
    .filter(([key]) => !secondSpellings.test(key))
    .map(([label, help]) => ({
      label,
      detail: "",
      form: label,
      help,
      own: false,
    }));
  return [...words, ...known].map((word) => ({ ...offered(word), apply: word.label + ending }));
}

function valuesFor(keys: string[], knowledge: Knowledge): Completion[] {
  const own = namesMeant(knowledge.outline(), (meaning) => knowledge.schema.holds(keys, meaning));
  return [...own.map(offered), ...knowledge.schema.valuesAt(keys).map((label) => ({ label }))];
}

/** The names that `let`, `for` and their like have given so far, and those of a function's arguments. */
function localsIn(tokens: Token[], keys: string[]): Completion[] {
  const bound = tokens.filter(
    (token, at) => token.kind === "name" && tokens[at - 1]?.text === "[" && tokens[at - 2]?.kind === "head",
  );
  const parameters = keys[0] === "define" ? (keys[1]?.replace(/[()]/g, "").trim().split(/\s+/).slice(1) ?? []) : [];
  return [...bound.map(({ text }) => text), ...parameters].map((label) => ({ label, detail: "local", boost: 2 }));
}

function optionsAfter(before: string, after: string, knowledge: Knowledge): Completion[] {
  const quote = /["']$/.exec(before)?.[0] ?? "";
  const asKey = /(^|\n)[ -]*["']?$|[{,]\s*["']?$/.test(before) ? standIn(before, `${quote}: 0`) : undefined;
  const asValue = standIn(before, after);
  if (asKey && isKey(asKey.node) && asKey.node.from === before.length - quote.length) {
    const ending = quote || after.startsWith(":") ? "" : ": ";
    const above = keysTo(asKey.node, asKey.doc).slice(0, -1);
    const keys = keysFor(above, knowledge, ending);
    if (!/[-,]\s*["']?$/.test(before) || !asValue || isKey(asValue.node)) return keys;
    // An item of a list may be a mapping or a name, as in `schedule`.
    if (keys.length) return [...valuesFor(above, knowledge), ...keys];
  }
  if (!asValue || isKey(asValue.node)) return [];
  const keys = keysTo(asValue.node, asValue.doc);
  const tokens = expressionIn(asValue.node, asValue.doc, knowledge.schema)?.filter(({ from }) => from <= before.length);
  const token = tokens?.pop();
  if (!tokens || !token) return valuesFor(keys, knowledge);
  if (token.kind === "head") return heads(knowledge.outline()).map(offered);
  if (token.kind !== "name") return [];
  const words = names(knowledge.outline(), ownerAt(keys)).map(offered);
  return [...valuesFor(keys, knowledge), ...localsIn(tokens, keys), ...words];
}

function complete(context: CompletionContext, knowledge: Knowledge): CompletionResult | null {
  const { state, pos, explicit } = context;
  const line = state.doc.lineAt(pos);
  const word = wordBefore.exec(state.sliceDoc(Math.max(line.from, pos - 100), pos))?.[0] ?? "";
  const from = pos - word.length;
  const before = state.sliceDoc(0, from);
  // A dash or a digit is more likely the start of an item or a number than of a name.
  if (!explicit && !before.endsWith("(") && !/^\p{L}/u.test(word)) return null;
  return { from, options: optionsAfter(before, state.sliceDoc(pos, line.to), knowledge), validFor: wholeWord };
}

export function completion(knowledge: Knowledge): Extension {
  return autocompletion({ override: [(context) => complete(context, knowledge)], icons: false });
}
