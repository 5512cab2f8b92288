// Opening another world: a blank one, an example, a file, a share code, or work that was left unsaved.
import { button, type Child, el, setText } from "../dom";
import { type Connection, Refused } from "../connection";
import type { Example, Source } from "../protocol";
import { openDialog } from "../widgets";
import type { Workspace } from "./workspace";
import { reasonOf } from "./reasons";
import { isUnsaved, type Work } from "./draft_store";

export const blankWorld: Source = {
  name: "my-world.yaml",
  text: `name: My world

world:
  size: [32, 24]
  edges: wrap
  background: ground

species:
  ground:
    glyph: "."
`,
};

/** A pattern's bytes or a share code's, as a world to edit. Rejects with Refused. */
export async function decoded(connection: Connection, name: string, bytes: Uint8Array): Promise<Source> {
  return (await connection.ask("decode", { name }, bytes)).reply;
}

function section(title: string, ...content: Child[]): HTMLElement {
  return el("section", { class: "stack", "aria-label": title }, el("h3", {}, title), ...content);
}

export class Gallery {
  private dialog: HTMLDialogElement | undefined;
  private readonly reason = el("p", { class: "notice error", role: "alert" });

  constructor(
    private readonly workspace: Workspace,
    private readonly connection: Connection,
    private readonly examples: Example[],
  ) {}

  show(): void {
    if (this.dialog?.open) return;
    this.reason.hidden = true;
    const { work, drafts } = this.workspace;
    const kept =
      isUnsaved(work) &&
      el("p", { class: "muted" }, `Your changes to ${work.name} will wait here, under “Unsaved work”.`);
    this.dialog = openDialog(
      "Open a world",
      this.ways(),
      this.reason,
      kept,
      drafts.length > 0 &&
        section("Unsaved work", el("ul", { class: "drafts" }, ...drafts.map((draft) => this.draft(draft)))),
      section("Examples", el("div", { class: "gallery" }, ...this.examples.map((example) => this.card(example)))),
    );
    this.dialog.classList.add("wide");
    this.dialog.querySelector<HTMLElement>(".primary")?.focus();
  }

  async openFile(file: File): Promise<void> {
    await this.openBytes(file.name, new Uint8Array(await file.arrayBuffer()));
  }

  private async openBytes(name: string, bytes: Uint8Array): Promise<void> {
    try {
      const source = await decoded(this.connection, name, bytes);
      this.leave(() => this.workspace.open(source));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.show();
      this.reason.hidden = false;
      setText(this.reason, reasonOf(error));
    }
  }

  private leave(open: () => void): void {
    this.dialog?.close();
    open();
  }

  private ways(): HTMLElement {
    const { file, isFile } = this.workspace;
    const chooser = el("input", { type: "file", hidden: true });
    chooser.addEventListener("change", () => {
      const chosen = chooser.files?.[0];
      if (chosen) void this.openFile(chosen).then(() => (chooser.value = ""));
    });
    const code = el("input", {
      placeholder: "Paste a share code",
      "aria-label": "Share code",
      autocomplete: "off",
      required: true,
    });
    const form = el("form", { class: "row" }, code, el("button", { class: "button" }, "Open the code"));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      void this.openBytes("shared.code", new TextEncoder().encode(code.value));
    });
    return el(
      "div",
      { class: "ways" },
      button("Blank world", () => this.leave(() => this.workspace.open(blankWorld)), { icon: "plus", kind: "primary" }),
      file &&
        !isFile &&
        button(`Back to ${file.name}`, () => this.leave(() => this.workspace.openFile()), { icon: "save" }),
      button("Open a file", () => chooser.click(), { icon: "folder" }),
      chooser,
      form,
    );
  }

  private draft(work: Work): HTMLElement {
    const time = new Date(work.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const resume = button(work.name, () => this.leave(() => this.workspace.resume(work)));
    const sure = button("Discard for good", () => {
      this.workspace.draftStore.discard(work);
      row.remove();
    });
    const ask = () => {
      discard.replaceWith(sure);
      sure.focus();
    };
    const discard = button(`Discard the changes to ${work.name}`, ask, {
      icon: "trash",
      iconOnly: true,
      kind: "quiet",
    });
    const row = el("li", { class: "row" }, resume, el("span", { class: "muted" }, time), discard);
    return row;
  }

  private card({ name, title, description, source }: Example): HTMLElement {
    return el(
      "button",
      {
        type: "button",
        title: description.trim(),
        "aria-label": title,
        onclick: () => this.leave(() => this.workspace.open(source)),
      },
      el("img", { src: `thumbnails/${name}.png`, alt: "", loading: "lazy" }),
      el("strong", {}, title),
      el("span", { class: "muted small" }, description),
    );
  }
}
