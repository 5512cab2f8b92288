// Changes to whole species, and to how many of them start.
import { type Data, dataAt, isMapping, keysAt, type Mapping, parse, type Path, textAt } from "../text/data";
import { spliced } from "../text/difference";
import { type Declared, literals, type Outline, symbols } from "../text/outline";
import { CannotEdit, put, remove, renameKey, replaceAll } from "../text/splice";
import { nameCharacter, tokensOf } from "../text/tokens";
import { isCall } from "./expression";
import { addItem, itemsAt, removeTidily } from "./rules";
import { namesAt, unschedule } from "./schedule";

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

interface Amounts {
  data: Data;
  path: Path;
  /** The condition on the cells, which holds for all of them. */
  where: Data | undefined;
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

/** A chart that had no other line goes too. */
function uncharted(text: string, species: string): string {
  const root = parse(text).data;
  return keysAt(root, "charts")
    .flatMap((chart) => namesAt(root, ["charts", chart, "lines"]))
    .filter(({ data }) => data === species)
    .reduceRight((now, { path }) => removeTidily(now, path, 0), text);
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
  const unused = uncharted(unschedule(unnamed, species, outline), species);
  return removeTidily(setStart(unused, species, null, outline), ["species", species], 0);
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
  const root = parse(text).data;
  const places = placesIn(root);
  // Maps know it by its first letter.
  const drawn = places.some(({ path }) => path.at(-1) === "map" || path.at(-1) === "file");
  if (drawn && glyphOf(species) !== glyphOf({ ...species, name })) {
    text = outline.put(text, ["species", old, "glyph"], glyphOf(species));
  }
  const mentions = places.flatMap(({ data, path }) => {
    if (typeof data !== "string") return [];
    const isName = schema.holds(path, "species-name") || schema.holds(path, "series-name");
    // In the list spelling, an operator may have the species' name.
    const isHead = path.at(-1) === 0 && isCall(dataAt(root, path.slice(0, -1)), outline);
    const value = isName || (!isHead && schema.holdsExpression(path, data)) ? renamedIn(data, old, name) : data;
    return value === data ? [] : [{ path, value }];
  });
  text = replaceAll(text, mentions);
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

function placements(text: string, how: Start["how"], outline: Outline): Amounts[] {
  return itemsAt(parse(text).data, ["start"], outline).flatMap(({ data, path }) => {
    const amounts = dataAt(data, [how]);
    return isMapping(amounts) ? [{ data: amounts, path: [...path, how], where: dataAt(data, ["where"]) }] : [];
  });
}

export function startOf(text: string, species: string, outline: Outline): (Start & Amounts) | undefined {
  for (const how of ["scatter", "fill"] as const) {
    for (const amounts of placements(text, how, outline)) {
      const amount = dataAt(amounts.data, [species]);
      if (amount !== undefined) return { ...amounts, how, amount, path: [...amounts.path, species] };
    }
  }
  return undefined;
}

/** A new start is on the cells of `where`, and one that is changed stays on its own. */
export function setStart(text: string, species: string, start: Start | null, outline: Outline, where?: Data): string {
  const old = startOf(text, species, outline);
  if (old && old.how === start?.how) return put(text, old.path, start.amount);
  if (old) {
    const gone = keysAt(old.data).length > 1 ? old.path : old.path.slice(0, -2);
    return setStart(removeTidily(text, gone, 0), species, start, outline, old.where);
  }
  if (!start) return text;
  const shared = placements(text, start.how, outline).findLast((amounts) => amounts.where === where);
  if (shared) return put(text, [...shared.path, species], start.amount);
  const placement = { [start.how]: { [species]: start.amount }, ...(where === undefined ? {} : { where }) };
  if (dataAt(parse(text).data, ["start"]) === undefined) return outline.put(text, ["start"], placement);
  return addItem(text, ["start"], placement, outline);
}
