// The rule builder: menus over the editor's text. It keeps nothing of the world, and is drawn anew after each change.
import { button, type Child, el, fill } from "../../dom";
import type { Diagnostic, Species } from "../../protocol";
import { toast } from "../../widgets";
import type { Editor } from "../editor/editor";
import { longestText, nodeAt, parse, type Path, type Range, rangeAt } from "../text/data";
import { type Declared, emojiOf, type Outline } from "../text/outline";
import { CannotEdit } from "../text/splice";
import type { BuilderContext } from "./context";
import { keyed } from "./controls";
import { askLooks, swatch } from "./looks";
import { addSpecies, newName } from "./species";
import { looksOf, speciesPanel } from "./species_panel";
import { worldPanel } from "./world_panel";

const firstCount = 20;

export interface Surroundings {
  outline(): Outline;
  /** As the running world draws them. */
  species(): readonly Species[];
  showText(range?: Range): void;
}

export class Builder {
  readonly element = el("div", { class: "builder" });
  /** Null for the world's settings, and undefined until a choice is made. */
  private selected: string | null | undefined;
  private problems: readonly Diagnostic[] = [];
  private focusNext: string | undefined;
  /** As the last change made here left it. */
  private ownText = "";
  private news = "";

  constructor(
    private readonly editor: Editor,
    private readonly around: Surroundings,
  ) {}

  /** For another world. */
  reset(): void {
    this.selected = undefined;
    this.element.scrollTop = 0;
  }

  /** Drawing again would close an open menu, so it is done only if there is news. */
  showProblems(problems: readonly Diagnostic[]): void {
    const news = JSON.stringify([problems, this.around.species().map(({ name }) => name)]);
    this.problems = problems;
    if (news !== this.news) this.draw();
    this.news = news;
  }

  draw(): void {
    if (this.element.hidden) return;
    const controls = () => [...this.element.querySelectorAll<HTMLElement>("[data-key]")];
    const at = controls().findIndex((control) => control === document.activeElement);
    const focused = controls()[at];
    // What is being typed, such as "0.", is not always what the text then holds.
    const typing = focused instanceof HTMLInputElement && this.ownText === this.editor.text;
    const typed = typing ? { value: focused.value, caret: focused.selectionEnd } : undefined;
    const { scrollTop } = this.element;
    fill(this.element, ...this.content());
    this.element.scrollTop = scrollTop;

    const key = this.focusNext ?? focused?.dataset.key;
    this.focusNext = undefined;
    const same = controls().find((control) => control.dataset.key === key);
    if (same instanceof HTMLInputElement) {
      same.value = typed?.value ?? same.value;
      same.selectionStart = same.selectionEnd = typed?.caret ?? same.value.length;
    }
    // A control that is gone passes the focus to the one in its place.
    (same ?? controls()[Math.min(at, controls().length - 1)])?.focus();
  }

  private edit(change: (text: string) => string, focus?: string): void {
    try {
      const text = change(this.editor.text);
      [this.focusNext, this.ownText] = [focus, text];
      if (text === this.editor.text) this.draw();
      else this.editor.change(text);
    } catch (error) {
      if (!(error instanceof CannotEdit)) throw error;
      toast(error.message);
      this.draw();
    }
  }

  private problemsAt(path: Path): Diagnostic[] {
    const { text } = this.editor;
    if (!this.problems.length || !nodeAt(parse(text).root, path)) return [];
    const { from, to } = rangeAt(text, path);
    return this.problems.filter(({ place }) => place?.own && from <= place.from && place.from < to);
  }

  private content(): Child[] {
    const { text } = this.editor;
    if (text.length > longestText) return [this.excuse("This world's text is too long for menus.")];
    if (!parse(text).whole) return [this.excuse("The text has a mistake that the menus cannot read past.")];
    const context: BuilderContext = {
      text,
      outline: this.around.outline(),
      edit: (change, focus) => this.edit(change, focus),
      reveal: (path) => this.around.showText(rangeAt(text, path)),
      problemsAt: (path) => this.problemsAt(path),
      select: (species) => (this.selected = species),
    };
    const shown =
      this.selected === null
        ? undefined
        : (context.outline.oneSpecies(this.selected) ?? this.firstSpecies(context.outline));
    const panel = shown ? speciesPanel(context, shown) : worldPanel(context);
    return [this.roster(context, shown), el("div", { class: "sheet" }, ...panel)];
  }

  /** One that shows what the world is about. */
  private firstSpecies(outline: Outline): Declared | undefined {
    const own = outline.species.filter(({ library }) => library === null);
    return own.find(({ name }) => !outline.isBackground(name)) ?? own[0] ?? outline.species.at(-1);
  }

  private roster(context: BuilderContext, shown: Declared | undefined): HTMLElement {
    const member = (name: string | null, label: string, face?: Child) => {
      const made = keyed(`roster/${name ?? ""}`, label, () => {
        this.selected = name;
        this.draw();
      });
      made.ariaPressed = String(name === (shown?.name ?? null));
      made.classList.toggle("troubled", name !== null && context.problemsAt(["species", name]).length > 0);
      if (face) made.prepend(face);
      return made;
    };
    const members = context.outline.species.map((species) => {
      const { colour } = looksOf(species);
      const drawn = this.around.species().find(({ name }) => name === species.name)?.colour;
      const dot = swatch(colour && !colour.startsWith("(") ? colour : (drawn ?? ""));
      return member(species.name, species.name, emojiOf(species) || dot);
    });
    const add = () =>
      askLooks(null, (looks) => {
        const added = addSpecies(context.text, looks, firstCount, context.outline);
        const name = newName(looks.name, context.outline);
        this.selected = name;
        return () => this.edit(() => added, `species/${name}/rules+`);
      });
    const kind = members.length > 1 ? undefined : "primary";
    const adder = keyed("add species", "Add a species", add, { icon: "plus", kind });
    return el("nav", { class: "roster", "aria-label": "Species" }, member(null, "World"), ...members, adder);
  }

  private excuse(reason: string): HTMLElement {
    const go = button("Show the text", () => this.around.showText(), { icon: "code" });
    return el("div", { class: "sheet" }, el("div", { class: "notice row" }, el("p", {}, reason), go));
  }
}
