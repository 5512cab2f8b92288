// Colours: YAML's own, and those inside expressions. editor.css gives each class its colour.
import { HighlightStyle, syntaxHighlighting, syntaxTree } from "@codemirror/language";
import { type Extension, Prec, type Range } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

import { literals } from "../text/outline";
import type { Schema } from "../text/schema";
import type { Token } from "../text/tokens";
import { expressionIn, isScalar } from "./syntax";

const yamlColours = HighlightStyle.define([
  { tag: tags.definition(tags.propertyName), class: "code-key" },
  { tag: [tags.number, tags.bool, tags.null], class: "code-number" },
  { tag: tags.lineComment, class: "code-comment" },
  { tag: [tags.string, tags.labelName], class: "code-text" },
  { tag: [tags.separator, tags.punctuation, tags.bracket, tags.special(tags.string)], class: "code-mark" },
]);

function classOf({ kind, text }: Token): string {
  if (kind === "open" || kind === "close") return "code-mark";
  return kind === "name" && Object.hasOwn(literals, text) ? "code-number" : `code-${kind}`;
}

function expressionColours(view: EditorView, schema: Schema): DecorationSet {
  const { doc } = view.state;
  const marks: Range<Decoration>[] = [];
  syntaxTree(view.state).iterate({
    ...view.viewport,
    enter: ({ node }) => {
      const tokens = isScalar(node) ? expressionIn(node, doc, schema) : null;
      for (const token of tokens ?? [])
        marks.push(Decoration.mark({ class: classOf(token) }).range(token.from, token.to));
    },
  });
  return Decoration.set(marks, true);
}

export function highlighting(schema: Schema): Extension {
  const inExpressions = EditorView.decorations.of((view) => expressionColours(view, schema));
  return [Prec.highest(inExpressions), syntaxHighlighting(yamlColours)];
}
