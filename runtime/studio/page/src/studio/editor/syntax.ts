// Where a position lies in the file, by the editor's syntax tree, which copes with unfinished text.
import type { syntaxTree } from "@codemirror/language";
import type { Text } from "@codemirror/state";
import type { Schema } from "../text/schema";
import { type Token, tokensOf } from "../text/tokens";

export type SyntaxNode = ReturnType<typeof syntaxTree>["topNode"];

export function isScalar(node: SyntaxNode): boolean {
  return ["Literal", "QuotedLiteral", "BlockLiteralContent"].includes(node.name);
}

export function isKey(node: SyntaxNode): boolean {
  return node.parent?.name === "Key";
}

/** The keys that lead to a node; for a key, its own is the last. */
export function keysTo(node: SyntaxNode, doc: Text): string[] {
  const keys: string[] = [];
  for (let at = node.parent; at; at = at.parent) {
    const key = at.name === "Pair" ? at.getChild("Key") : null;
    if (key) keys.unshift(doc.sliceString(key.from, key.to).replace(/^["']|["']$/g, ""));
  }
  return keys;
}

/** Placed in the file. Null unless the scalar is an expression, or the form of a function. */
export function expressionIn(node: SyntaxNode, doc: Text, schema: Schema): Token[] | null {
  const keys = keysTo(node, doc);
  const quotes = node.name === "QuotedLiteral" ? 1 : 0;
  const from = node.from + quotes;
  const source = doc.sliceString(from, Math.max(from, node.to - quotes));
  if (isKey(node) ? !schema.hasKeysOf(keys.slice(0, -1), "function-form") : !schema.holdsExpression(keys, source))
    return null;
  // An escaped quote becomes two characters again, so that positions hold.
  const tokens = tokensOf(quotes ? source.replace(/\\"(.*?)\\"/g, '" $1 "') : source);
  const headsList = node.parent?.parent?.name === "FlowSequence" && node.parent.prevSibling?.name === "[";
  return tokens.map((token) => {
    const kind = headsList && tokens.length === 1 && token.kind === "name" ? "head" : token.kind;
    return { ...token, kind, from: from + token.from, to: from + token.to };
  });
}
