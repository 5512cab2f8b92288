// What the panels and the world view share.
import { el, type Child } from "./dom";
import type { Species } from "./protocol";

export function panel(title: string, aside: Child, ...content: Child[]): HTMLElement {
  const heading = el("header", {}, el("h2", {}, title), aside);
  return el("section", { class: "panel", "aria-label": title }, heading, ...content);
}

/** One of tokens.css, for a canvas. */
export function token(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(name);
}

export function isEmoji(text: string): boolean {
  return /\p{Extended_Pictographic}/u.test(text);
}

export function swatch(species: Species): HTMLElement {
  const element = el("span", { class: "swatch", "aria-hidden": true });
  element.style.background = species.colour;
  if (isEmoji(species.label)) element.append(species.label);
  return element;
}

export function grouped(number: number): string {
  return number.toLocaleString("en");
}

export function brief(number: number): string {
  return Math.abs(number) < 1e15 && (number === 0 || Math.abs(number) >= 1e-4)
    ? number.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 })
    : number.toExponential(1);
}
