// The program's refusals, as sentences.
import type { Refused } from "../connection";
import type { Diagnostic } from "../protocol";

function sentenceOf(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1) + (/[.?]$/.test(words) ? "" : ".");
}

export function sentencesOf({ message, hint }: Diagnostic): string {
  return sentenceOf(message) + (hint ? ` ${sentenceOf(hint)}` : "");
}

export function reasonOf({ refusal }: Refused): string {
  return refusal.diagnostics.slice(0, 3).map(sentencesOf).join(" ");
}
