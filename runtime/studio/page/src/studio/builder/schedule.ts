// Keeps a world's `schedule` in step with the changes that menus make to its species.
import { type Data, dataAt, isMapping, keysAt, parse, type Path, textAt } from "../text/data";
import type { Outline } from "../text/outline";
import { put, wrap } from "../text/splice";
import { removeTidily } from "./rules";

export interface Stage {
  /** Of a phase or a layer. */
  name: string;
  data: Data;
  path: Path;
}

/** Of names, where one may stand without a list. Unlike an expression's, such a list is never a call. */
export function namesAt(root: Data, path: Path): { data: Data; path: Path }[] {
  const data = dataAt(root, path) ?? null;
  if (Array.isArray(data)) return data.map((item, at) => ({ data: item, path: [...path, at] }));
  return data === null ? [] : [{ data, path }];
}

export function stagesOf(root: Data): Stage[] {
  return namesAt(root, ["schedule"]).map(({ data, path }) => ({
    name: isMapping(data) ? textAt(data, "do") : textAt(data),
    data,
    path,
  }));
}

/** A schedule must name the layer of a species that has `rules` or `always`. */
export function scheduleLayer(text: string, species: string, outline: Outline): string {
  const layer = outline.layerNameOf(species);
  const stages = stagesOf(parse(text).data);
  if (!stages.length || stages.some(({ name }) => name === layer)) return text;
  const listed = stages[0]?.path.length === 1 ? wrap(text, ["schedule"]) : text;
  return put(listed, ["schedule", stages.length], layer);
}

/** Takes out the phases that only this species has. */
export function unschedule(text: string, species: string, outline: Outline): string {
  const others = [outline, ...outline.species.filter(({ name }) => name !== species)];
  const kept = others.flatMap(({ data }) => keysAt(data, "phases"));
  const gone = keysAt(outline.oneSpecies(species)?.data, "phases").filter((phase) => !kept.includes(phase));
  return stagesOf(parse(text).data)
    .filter(({ name }) => gone.includes(name))
    .reduceRight((now, { path }) => removeTidily(now, path, 0), text);
}

/** The places of the `update` keys that make a species' rules at `path` run all at once. */
export function syncOrders(species: string, path: Path, outline: Outline): Path[] {
  const pass = path[2] === "phases" ? path[3] : outline.layerNameOf(species);
  const stages = path[2] === "events" ? [] : stagesOf(outline.data).filter(({ name }) => name === pass);
  const orders = stages.map(({ data }) => textAt(data, "update"));
  const own = stages.filter((_, at) => orders[at] === "sync").map((stage) => [...stage.path, "update"]);
  const followsLayer = !stages.length || orders.includes("");
  const layerIsSync = ["", "sync"].includes(outline.setting(species, "update"));
  return followsLayer && layerIsSync ? [...own, [...outline.layerOf(species), "update"]] : own;
}
