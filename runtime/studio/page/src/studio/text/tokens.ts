// The pieces of an expression in the text spelling, for colours and menus. It takes any text, however unfinished.
// The program's reader would refuse such text, and its answer would come a frame or more after the key was pressed.
import type { Range } from "./data";
import { isNumeral } from "./spell";

export interface Token extends Range {
  /** A "head" is the name after "(". */
  kind: "open" | "close" | "comment" | "text" | "number" | "head" | "name";
  text: string;
}

export const nameCharacter = /[^\s()[\]{}";,'`#:\\]/u;

const piece = /;.*|"(?:\\.|[^"\\\n])*"?|[()[\]{}]|[^\s()[\]{}";]+/g;

function kindOf(text: string, previous: Token | undefined): Token["kind"] {
  if ("([{".includes(text)) return "open";
  if (")]}".includes(text)) return "close";
  if (text.startsWith(";")) return "comment";
  if (text.startsWith('"')) return "text";
  if (isNumeral(text)) return "number";
  return previous?.text === "(" ? "head" : "name";
}

export function tokensOf(source: string): Token[] {
  const tokens: Token[] = [];
  for (const { 0: text, index: from } of source.matchAll(piece)) {
    tokens.push({ kind: kindOf(text, tokens.at(-1)), text, from, to: from + text.length });
  }
  return tokens;
}
