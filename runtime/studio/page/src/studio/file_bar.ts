// What the editor pane says of the file: its name, whether it is saved, and what stands in the way of saving.
import { button, type Child, el, fill, setText } from "../dom";
import type { Workspace } from "./workspace";
import { reasonOf } from "./reasons";
import { isUnsaved } from "./draft_store";

export class FileBar {
  readonly label = el("p", { class: "file-name" });
  readonly alert = el("div", { class: "file-alert", role: "alert" });
  private said = "";

  constructor(private readonly workspace: Workspace) {}

  update(): void {
    const { work, isFile, conflict, trouble } = this.workspace;
    const state = isUnsaved(work) || conflict ? "not saved" : isFile ? "saved" : "a copy";
    setText(this.label, `${work.name} · ${state}`);
    this.label.dataset.state = state;
    // Drawn again only for news, so that its buttons keep the focus.
    const news = JSON.stringify([conflict?.version, trouble?.message, this.workspace.draftStore.isSafe]);
    if (news !== this.said) fill(this.alert, this.notice());
    this.said = news;
  }

  private notice(): Child {
    const { workspace } = this;
    const { conflict, trouble } = workspace;
    const notice = (kind: string, words: string, ...choices: Child[]) =>
      el("div", { class: `notice ${kind}` }, el("p", {}, words), el("div", { class: "row" }, ...choices));
    const keep = button("Download mine", () => workspace.download(), { icon: "download" });
    if (trouble) return notice("error", `${reasonOf(trouble)} Nothing can be saved meanwhile.`, keep);
    const fragile = "The browser has no room for your unsaved work, so a reload would lose it. Save it soon.";
    if (!conflict) return !workspace.draftStore.isSafe && notice("warning", fragile);
    if (conflict.version === "") {
      return notice(
        "warning",
        `${conflict.name} is no longer on the disk.`,
        button("Write it again", () => workspace.saveOver(conflict)),
      );
    }
    return notice(
      "warning",
      `${conflict.name} was changed outside the studio, and you have unsaved changes here. Which should stay?`,
      button("Load the file", () => workspace.load(conflict), { title: "Undo brings yours back" }),
      button("Save mine over it", () => workspace.saveOver(conflict)),
      keep,
    );
  }
}
