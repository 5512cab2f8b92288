// The world's own settings in the builder.
import { type Child, el } from "../../dom";
import { type Data, dataAt, keysAt, type Path, textAt } from "../text/data";
import { spellBlock } from "../text/spell";
import type { BuilderContext } from "./context";
import { keyed, numberBox, picker, textBox } from "./controls";
import { clause, problemNotes } from "./rule_cards";
import { asText } from "./sentence";
import { topic } from "./species_panel";

const edges = { wall: "are walls", wrap: "wrap around", open: "are open, without end" };
const updates = {
  sync: "all at once, as in Life",
  random: "in turns, in a random order",
  scan: "in turns, from the top",
  "scan-up": "in turns, from the bottom",
};
const neighbourhoods = { moore: "the 8 cells around", "von-neumann": "the 4 cells beside", hex: "6 hexagons" };

/** For a part that has no menus. */
function textTopic(context: BuilderContext, title: string, about: string, path: Path): Child {
  const data = dataAt(context.outline.data, path);
  if (data === undefined) return null;
  const text = asText(spellBlock(data, 2), path.join("/"), () => context.reveal(path));
  return topic(title, about, el("div", { class: "card" }, text), ...problemNotes(context, path));
}

export function worldPanel(context: BuilderContext): Child[] {
  const { data, layers } = context.outline;
  const row = (lead: string, ...content: Child[]) => clause(lead, el("div", { class: "sentence" }, ...content));
  const set = (path: Path, value: Data) => context.edit((text) => context.outline.put(text, path, value));
  const choice = (lead: string, at: string[], key: string, words: Record<string, string>) => {
    const value = dataAt(data, [...at, key]) ?? dataAt(data, ["world", key]) ?? Object.keys(words)[0];
    return row(
      lead,
      picker([...at, key].join("/"), lead, textAt(value) || JSON.stringify(value), words, (to) =>
        set([...at, key], to),
      ),
    );
  };
  const layerRows = (at: string[]) => {
    const american = dataAt(data, [...at, "neighborhood"]) !== undefined;
    return [
      choice("All act", at, "update", updates),
      choice("Neighbours", at, american ? "neighborhood" : "neighbourhood", neighbourhoods),
    ];
  };
  const prose = (lead: string, key: string) => {
    const shown = textAt(data, key).replace(/\s*\n\s*/g, " ");
    const write = (value: string) => set([key], value);
    return clause(lead, textBox(key, lead, shown.trim(), write));
  };
  const side = (label: string, at: number) => {
    const value = dataAt(data, ["world", "size", at]);
    const write = (cells: number) => set(["world", "size", at], cells);
    return typeof value === "number" ? numberBox(label, label, value, write) : el("code", {}, textAt(value));
  };
  const size = dataAt(data, ["world", "size"])
    ? [side("Width", 0), "by", side("Height", 1), "cells"]
    : [keyed("Width", "Choose a size", () => set(["world", "size"], [64, 32]))];
  return [
    el(
      "div",
      { class: "clauses settings" },
      prose("Name", "name"),
      prose("About", "description"),
      row("Size", ...size),
      choice("Edges", ["world"], "edges", edges),
      ...(layers.length ? [] : layerRows(["world"])),
    ),
    ...problemNotes(context, ["world"]),
    ...layers.map((layer) =>
      topic(`The layer ${layer}`, "", el("div", { class: "clauses settings" }, ...layerRows(["layers", layer]))),
    ),
    textTopic(context, "Schedule", "The passes of a step, in order.", ["schedule"]),
    ...keysAt(data, "phases").map((phase) =>
      textTopic(context, `In the phase ${phase}`, "The world's own rules.", ["phases", phase]),
    ),
  ];
}
