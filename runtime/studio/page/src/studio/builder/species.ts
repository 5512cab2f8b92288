// Changes to whole species, and to how many of them start.
import { type Data, dataAt, isMapping, keysAt, type Mapping, parse, type Path, textAt } from "../text/data";
import { spliced } from "../text/difference";
import { type Declared, literals, type Outline, symbols } from "../text/outline";
import { CannotEdit, put, remove, renameKey } from "../text/splice";
import { nameCharacter, tokensOf } from "../text/tokens";
import { addItem, itemsAt, removeTidily } from "./rules";

export interface Looks {
  name: string;
  /** "" for none. */
  emoji: string;
  /** "" leaves it as it is. */
  colour: string;
}

export interface Start {
  how: "scatter" | "fill";
  amount: Data;
}

/** What a person typed, as a name: "polar bear" gives "polar-bear". For a field, give the species' other fields. */
export function newName(typed: string, outline: Outline, fields?: string[]): string {
  const name = typed.trim().replace(/\s+/g, "-");
  if (!/^\p{L}/u.test(name) || Array.from(name).some((letter) => !nameCharacter.test(letter))) {
    throw new CannotEdit("A name begins with a letter, and has no brackets, quotes or commas.");
  }
  const variables = outline
    .variables()
    .filter((each) => !fields || each.kind !== "field" || fields.includes(each.name));
  if (
    Object.hasOwn({ ...symbols, ...literals }, name) ||
    [...outline.species, ...variables].some((each) => each.name === name)
  ) {
    throw new CannotEdit(`The name “${name}” is taken. Choose another.`);
  }
  return name;
}

function glyphOf({ name, data }: Pick<Declared, "name" | "data">): string {
  return textAt(data, "glyphs", "chars") || textAt(data, "glyph") || (Array.from(name)[0] ?? "");
}

/** A map cannot tell apart two species that share a glyph. */
function ownGlyph(name: string, outline: Outline): Mapping {
  const taken = outline.species.map(glyphOf).join("");
  const free = Array.from(`${name}${name.toUpperCase()}abcdefghijklmnopqrstuvwxyz`).find(
    (each) => !taken.includes(each),
  );
  return free === undefined || name.startsWith(free) ? {} : { glyph: free };
}

export function addSpecies(text: string, looks: Looks, count: number, outline: Outline): string {
  const name = newName(looks.name, outline);
  const layer = outline.layers.length > 1 ? outline.layers.at(-1) : undefined;
  const species: Mapping = { ...(layer ? { layer } : {}), ...ownGlyph(name, outline) };
  if (looks.emoji) species.display = looks.emoji;
  if (looks.colour) species.colour = looks.colour;
  const added = outline.put(text, ["species", name], species);
  return count ? setStart(added, name, { how: "scatter", amount: count }, outline) : added;
}

/** An entry in the world replaces the library's whole. */
export function copySpecies(text: string, { name, data }: Declared, outline: Outline): string {
  return outline.put(text, ["species", name], data);
}

export function removeSpecies(text: string, species: string, outline: Outline): string {
  const backgrounds = [["world"], ...outline.layers.map((layer) => ["layers", layer])].map((at) => [
    ...at,
    "background",
  ]);
  const unnamed = backgrounds.reduce(
    (now, path) => (textAt(outline.data, ...path) === species ? remove(now, path) : now),
    text,
  );
  return removeTidily(setStart(unnamed, species, null, outline), ["species", species], 0);
}

/** Every value in the file, outer ones first. */
function placesIn(data: Data, path: Path = []): { data: Data; path: Path }[] {
  if (typeof data !== "object" || data === null || path[0] === "state") return [{ data, path }];
  const inner = Array.isArray(data) ? [...data.entries()] : Object.entries(data);
  return [{ data, path }, ...inner.flatMap(([step, value]) => placesIn(value, [...path, step]))];
}

function renamedIn(expression: string, old: string, name: string): string {
  const mentions = tokensOf(expression).filter((token) => token.kind === "name" && token.text === old);
  return mentions.reduceRight((now, mention) => spliced(now, mention, name), expression);
}

function renameSpecies(text: string, species: Declared, name: string, outline: Outline): string {
  const { schema } = outline.language;
  const old = species.name;
  const places = placesIn(parse(text).data);
  // Maps know it by its first letter.
  const drawn = places.some(({ path }) => path.at(-1) === "map" || path.at(-1) === "file");
  if (drawn && glyphOf(species) !== glyphOf({ ...species, name })) {
    text = outline.put(text, ["species", old, "glyph"], glyphOf(species));
  }
  for (const { data, path } of places) {
    if (typeof data !== "string" || !(schema.holdsExpression(path, data) || schema.holds(path, "species-name")))
      continue;
    const renamed = renamedIn(data, old, name);
    if (renamed !== data) text = put(text, path, renamed);
  }
  for (const { data, path } of places) {
    if (keysAt(data).includes(old) && schema.hasKeysOf(path, "species-name"))
      text = renameKey(text, [...path, old], name);
  }
  return renameKey(text, ["species", old], name);
}

export function setLooks(text: string, species: Declared, was: Looks, looks: Looks, outline: Outline): string {
  const at = (key: string) => ["species", species.name, key];
  const keys = keysAt(species.data);
  if (looks.emoji !== was.emoji) {
    if (looks.emoji) text = outline.put(text, at("display"), looks.emoji);
    else if (keys.includes("display")) text = remove(text, at("display"));
  }
  if (looks.colour && looks.colour !== was.colour) {
    text = outline.put(text, at(keys.includes("color") ? "color" : "colour"), looks.colour);
  }
  return looks.name.trim() === species.name
    ? text
    : renameSpecies(text, species, newName(looks.name, outline), outline);
}

export function addField(text: string, species: string, name: string, start: number, outline: Outline): string {
  return outline.put(text, ["species", species, "fields", name], start);
}

function placements(text: string, how: Start["how"], outline: Outline): { data: Data; path: Path }[] {
  return itemsAt(parse(text).data, ["start"], outline).flatMap(({ data, path }) => {
    const amounts = dataAt(data, [how]);
    return isMapping(amounts) ? [{ data: amounts, path: [...path, how] }] : [];
  });
}

export function startOf(text: string, species: string, outline: Outline): (Start & { path: Path }) | undefined {
  for (const how of ["scatter", "fill"] as const) {
    for (const { data, path } of placements(text, how, outline)) {
      const amount = dataAt(data, [species]);
      if (amount !== undefined) return { how, amount, path: [...path, species] };
    }
  }
  return undefined;
}

export function setStart(text: string, species: string, start: Start | null, outline: Outline): string {
  const old = startOf(text, species, outline);
  if (old && old.how === start?.how) return put(text, old.path, start.amount);
  if (old) return setStart(removeTidily(text, old.path, 0), species, start, outline);
  if (!start) return text;
  const shared = placements(text, start.how, outline).at(-1);
  if (shared) return put(text, [...shared.path, species], start.amount);
  const placement = { [start.how]: { [species]: start.amount } };
  if (dataAt(parse(text).data, ["start"]) === undefined) return outline.put(text, ["start"], placement);
  return addItem(text, ["start"], placement, outline);
}
