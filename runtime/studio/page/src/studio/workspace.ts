// Which world is being edited, and how it stands to the file that the studio was started with.
import { download } from "../dom";
import { askAboutFile } from "../http";
import { Refused } from "../connection";
import type { OpenedFile, Source } from "../protocol";
import { toast } from "../widgets";
import type { Editor } from "./editor/editor";
import { isUnsaved, newWork, DraftStore, type Work } from "./draft_store";

// In milliseconds.
const lookEvery = 1000;
const storeAfter = 300;

export class Workspace {
  readonly draftStore = new DraftStore();
  work = newWork("", "");
  /** As last seen. */
  file: OpenedFile | null = null;
  /** Why the file cannot be reached or written, if so. */
  trouble: Refused | null = null;

  /** Another world has come into the editor. */
  onSwitch: () => void = () => undefined;
  /** Anything else here has changed. */
  onChange: () => void = () => undefined;
  onServerBack: () => void = () => undefined;

  /** Reads and saves take turns, lest a slow read bring back what was just saved over. */
  private queue = Promise.resolve();
  private saveFailed = false;
  private storing: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly editor: Editor) {}

  get isFile(): boolean {
    return this.work.version !== null;
  }

  get source(): Source {
    return { name: this.work.name, text: this.work.text, opened: this.isFile };
  }

  /** The file has changed outside, and so has the text here. */
  get conflict(): OpenedFile | null {
    return this.isFile && this.file?.version !== this.work.version ? this.file : null;
  }

  get drafts(): Work[] {
    return this.draftStore.drafts().filter(({ id }) => id !== this.work.id);
  }

  /** Shows what this tab showed before a reload, or else the file. False if there is neither. */
  async begin(): Promise<boolean> {
    await this.look();
    void this.watch();
    addEventListener("focus", () => void this.look());
    addEventListener("pagehide", () => this.store());
    addEventListener("beforeunload", (event) => {
      this.store();
      if (isUnsaved(this.work) || !this.draftStore.isSafe) event.preventDefault();
    });
    const shown = this.draftStore.shown();
    if (shown) this.resume(shown);
    else this.openFile();
    if (isUnsaved(this.work)) toast("Your unsaved changes are still here.");
    return shown !== null || this.file !== null;
  }

  open({ name, text }: Source): void {
    this.show(newWork(name, text));
  }

  /** With the changes that were left unsaved, if there are any. */
  openFile(): void {
    const { file } = this;
    if (!file || this.isFile) return;
    const draft = this.drafts.find(({ name, version }) => name === file.name && version === file.version);
    this.resume(draft ?? newWork(file.name, file.text, file.version));
  }

  resume(draft: Work): void {
    const work = this.draftStore.take(draft);
    if (work.name !== this.file?.name) work.version = null;
    this.show(work);
    this.follow();
  }

  /** Storing a large text at each key would slow the typing, so that waits for a pause. */
  noteEdit(): void {
    this.work = { ...this.work, text: this.editor.text, time: Date.now() };
    clearTimeout(this.storing);
    this.storing = setTimeout(() => this.update({}), storeAfter);
    this.onChange();
  }

  /** A world that is not the opened file is downloaded. */
  save(): void {
    if (this.isFile) this.saveOver(null);
    else {
      this.download();
      this.update({ base: this.work.text });
      toast(`Downloaded ${this.work.name}.` + (this.file ? ` The file ${this.file.name} is as it was.` : ""));
    }
  }

  download(): void {
    download(this.work.name, this.work.text);
  }

  /** `seen` is a change made outside, which the user has chosen to replace. */
  saveOver(seen: OpenedFile | null): void {
    const { id } = this.work;
    void this.inTurn(async () => {
      const { text, version } = this.work;
      if (this.work.id !== id || version === null) return;
      this.saveFailed = true;
      const { saved, file } = await askAboutFile("save", { text, version: seen?.version ?? version });
      this.saveFailed = false;
      this.file = file;
      if (saved && this.work.id === id) this.update({ base: text, version: file.version });
      toast(saved ? `Saved ${file.name}.` : `Not saved: ${file.name} was changed outside the studio.`);
    });
  }

  /** Undo brings back the text that it replaces. */
  load(file: OpenedFile): void {
    this.editor.change(file.text);
    this.update({ base: this.editor.text, version: file.version });
  }

  private show(work: Work): void {
    this.store();
    // With the file gone, the text that is left here is its only copy.
    if (this.conflict?.version === "") this.update({ base: "" });
    this.editor.load(work.text);
    // The editor's line ends are its own, which is no change of the user's.
    this.work = { ...work, text: this.editor.text, base: isUnsaved(work) ? work.base : this.editor.text };
    this.update({});
    this.onSwitch();
  }

  private store(): void {
    if (this.storing !== undefined) this.update({});
  }

  private update(change: Partial<Work>): void {
    clearTimeout(this.storing);
    this.storing = undefined;
    this.work = { ...this.work, ...change };
    this.draftStore.keep(this.work);
    this.onChange();
  }

  /** A large file is read less often. */
  private async watch(): Promise<void> {
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, lookEvery * (1 + (this.file?.text.length ?? 0) / 1e6)));
      if (!document.hidden) await this.look();
    }
  }

  private look(): Promise<void> {
    return this.inTurn(async () => {
      this.file = (await askAboutFile("read", {})).file;
      this.follow();
    });
  }

  /** Takes up a change made outside, when that loses nothing. */
  private follow(): void {
    const file = this.conflict;
    if (!file || file.version === "") return;
    if (file.text === this.work.base || file.text === this.work.text) {
      this.update({ base: file.text, version: file.version });
    } else if (!isUnsaved(this.work)) {
      this.load(file);
      toast(`${file.name} was changed outside the studio, and is loaded again.`);
    }
  }

  private inTurn(job: () => Promise<void>): Promise<void> {
    const attempt = async () => {
      const wasLost = this.trouble?.refusal.kind === "lost";
      try {
        await job();
        if (wasLost || !this.saveFailed) this.trouble = null;
        if (wasLost) this.onServerBack();
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        this.trouble = error;
      }
      this.onChange();
    };
    return (this.queue = this.queue.then(attempt, attempt));
  }
}
